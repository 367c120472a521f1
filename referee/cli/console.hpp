#pragma once

#include <cstdio>

#include "base/context.hpp"

namespace arbitro {

/// Standard input. It never reads past the end of a line, so several may take turns, and it leaves the terminal as it
/// found it. Its language is the locale's.
std::unique_ptr<Console> make_console(std::FILE* output, const std::stop_token& stop);

}  // namespace arbitro
