#pragma once

#include "referee/entries/entry.hpp"
#include "referee/entries/toml_table.hpp"

namespace arbitro {

/// The entrants in a folder of submissions. Whatever it skips is listed on standard error.
std::vector<Entry> entries_in(const Path& given_folder, const std::optional<TomlTable>& language_table);

}  // namespace arbitro
