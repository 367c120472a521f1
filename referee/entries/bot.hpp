#pragma once

// From what a user calls a BOT to an entry. Each function throws InputError for the organiser's slips.

#include "base/toml_table.hpp"
#include "referee/entries/entry.hpp"

namespace arbitro {

/// `house:NAME`, `console`, a folder with a bot.toml, a source file, a tape, an executable or a command line. A folder
/// or a source file may be followed by arguments. Relative paths start at `directory`, which is also where a command
/// will run. The entrant gets a name that suits it.
Entry entry_for(std::string_view bot, const Path& directory);

/// "NAME=BOT", or a BOT alone, relative to the current folder. The name of one of `setup`'s entrants may hold a '='.
Entry entry_for_argument(std::string_view text, const Setup& setup = {});

/// An [[entrant]] table of a file in `folder`.
Entry entry_for_table(const TomlTable& table, const Path& folder);

}  // namespace arbitro
