#pragma once

// A bot.toml is the entrant's own text. It says how to build and run what is in its folder, and nothing else.

#include "referee/entries/entry.hpp"

namespace arbitro {

bool has_bot_toml(const Path& folder);

/// `folder` is absolute and holds no link. Throws InputError.
Entry entry_for_bot_toml(const Path& folder);

/// Whether a path stays below `folder`, by its spelling and through every link. It need not exist.
bool stays_inside(const Path& folder, const Path& relative);

/// A message as it may be published: with the paths in it relative to `folder`.
std::string without_folder(std::string message, const Path& folder);

}  // namespace arbitro
