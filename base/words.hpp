#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace arbitro {

/// Splits a command line into words as a POSIX shell would, with no expansion.
std::vector<std::string> split_words(std::string_view line);

/// The one of `known` that is nearest to `word`, or empty if none is near.
std::string_view nearest(std::string_view word, const std::vector<std::string_view>& known);
/// `; did you mean "move_time"?` if one of `known` is near enough to `word`, and otherwise nothing.
std::string did_you_mean(std::string_view word, const std::vector<std::string_view>& known);

}  // namespace arbitro
