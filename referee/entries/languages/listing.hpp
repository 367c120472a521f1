#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace arbitro {

/// The command that puts a listing in Spectrum BASIC on tape, from the BASIC starter's: that one is for labels in place
/// of line numbers, and starts at @start. A tape that does not start by itself is RUN.
std::vector<std::string> listing_build(std::string_view listing, std::vector<std::string> starters_build);

}  // namespace arbitro
