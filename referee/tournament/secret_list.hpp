#pragma once

#include <string>

#include "base/files.hpp"
#include "brackets/match/rules.hpp"

namespace arbitro {

inline constexpr std::size_t max_listed_secrets = 100'000;

/// Gives an exam's rules the codes of a file, which has one a line. Blank lines, and those that start with #, are
/// passed over. Throws InputError, with the line.
void read_secret_list(Rules& rules, const Path& file);
/// The same, of a file's bytes.
void take_secret_list(Rules& rules, const Path& file, std::string_view bytes);

}  // namespace arbitro
