#pragma once

// From what a user calls a BOT to an entry. Each function throws InputError for the organiser's slips.

#include "referee/entries/entry.hpp"
#include "referee/entries/toml_table.hpp"

namespace arbitro {

/// `house:NAME`, `console`, a folder with a bot.toml, a source file, a tape, an executable or a command line. Relative
/// paths start at `directory`, which is also where it will run. The entrant gets a name that suits it.
Entry entry_for(std::string_view bot, const Path& directory);

/// "NAME=BOT", or a BOT alone, relative to the current folder.
Entry entry_for_option(std::string_view text);

/// An [[entrant]] table of a file in `folder`.
Entry entry_for_table(const TomlTable& table, const Path& folder);

/// Splits a command line into words as a POSIX shell would, with no expansion.
std::vector<std::string> split_words(std::string_view line);

}  // namespace arbitro
