#pragma once

#include "base/context.hpp"
#include "base/toml_table.hpp"
#include "referee/entries/entry.hpp"
#include "referee/entries/languages/recipes.hpp"

namespace arbitro {

/// Whether a path is a zip, tar or other archive, which entries_in() takes as it does a folder.
bool is_entries_archive(const Path& path);

/// The entrants in a folder of submissions, or in an archive of one. The observer is told of whatever it skips.
std::vector<Entry> entries_in(const Path& given, const Recipes& recipes, const Context& context);

}  // namespace arbitro
