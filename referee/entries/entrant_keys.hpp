#pragma once

// The keys that describe an entrant, in an [[entrant]] table or in a bot.toml.

#include <functional>

#include "base/toml_table.hpp"
#include "referee/entries/entry.hpp"

namespace arbitro {

/// Who wrote the table.
enum class Writer { organiser, author };

/// Refuses any key that is not for this writer.
void check_entrant_keys(const TomlTable& table, Writer writer);

/// Applies every key but those that say what the program is, which made the entry. `find` checks and resolves the
/// path that a key names.
void read_entrant_keys(const TomlTable& table,
                       const std::function<Path(std::string_view key, const std::string& path)>& find, Entry& entry);

/// A table's `environment`, as "NAME=value".
std::vector<std::string> variables_in(const TomlTable& table);

}  // namespace arbitro
