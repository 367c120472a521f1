#pragma once

#include <string>

#include "referee/cli/command.hpp"

namespace arbitro {

/// `arbitro --help`
std::string general_help();
/// `arbitro COMMAND --help`
std::string help_for(const Command& command);

}  // namespace arbitro
