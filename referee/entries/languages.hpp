#pragma once

#include <map>
#include <optional>

#include "base/toml_table.hpp"
#include "referee/entries/entry.hpp"

namespace arbitro {

/// How to build and run a lone source file, by its extension: as the starters do, or as the organiser says.
class Languages {
public:
    /// `table` is a tournament file's [languages].
    explicit Languages(const std::optional<TomlTable>& table = std::nullopt);

    bool knows(const Path& file) const;
    /// Throws InputError if this machine lacks a tool of that language, which is no fault of the entrant's.
    Entry entry_for(const Path& file) const;

private:
    std::map<std::string, Recipe> recipes_;  ///< Their words hold {file} and {class}.
};

/// The languages that have a starter.
const Languages& starter_languages();

/// A key that holds a command, as one line or as an array of words. Empty if it is left out.
std::vector<std::string> command_words(const TomlTable& table, std::string_view key);

/// The tool that a command starts with, if that is not a file of the entry's and is not installed; otherwise empty.
std::string missing_tool(const std::vector<std::string>& words);
/// Whether one of the starters is built or run by this tool.
bool is_starter_tool(std::string_view tool);

}  // namespace arbitro
