#pragma once

#include "referee/entries/intake/source_file.hpp"

namespace arbitro {

/// Adds links by which a project finds its files as it did on its author's machine: in any letter case, from the
/// project's top, and as Maven's resources. It runs in `directory`.
void link_as_at_home(const Path& folder, const Path& directory, const std::vector<SourceFile>& sources,
                     const std::vector<Path>& files);

}  // namespace arbitro
