#pragma once

#include "base/context.hpp"
#include "base/toml_table.hpp"
#include "referee/entries/entry.hpp"

namespace arbitro {

/// The entrants in a folder of submissions. The observer is told of whatever it skips.
std::vector<Entry> entries_in(const Path& given_folder, const std::optional<TomlTable>& language_table,
                              Observer& observer);

}  // namespace arbitro
