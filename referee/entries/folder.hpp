#pragma once

#include "base/context.hpp"
#include "base/toml_table.hpp"
#include "referee/entries/entry.hpp"

namespace arbitro {

/// Whether a path is a zip, tar or other archive, which entries_in() takes as it does a folder.
bool is_entries_archive(const Path& path);

/// The entrants in a folder of submissions, or in an archive of one. The observer is told of whatever it skips.
///
/// A platform's students go by their own names in an archive or an exam. Elsewhere, one with just one file or folder
/// that would be an entry in any other folder is named after it, as it would be there.
std::vector<Entry> entries_in(const Path& given, const std::optional<TomlTable>& language_table, const Context& context,
                              bool for_exam = false);

}  // namespace arbitro
