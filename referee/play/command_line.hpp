#pragma once

#include <string_view>

namespace arbitro::play {

/// Overwrites an option's value in this process's own command line, which any other process can read in /proc.
void conceal_option(std::string_view name);

}  // namespace arbitro::play
