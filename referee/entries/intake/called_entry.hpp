#pragma once

#include "referee/entries/languages/recipes.hpp"

namespace arbitro {

/// The entry for a project that does not speak for itself, but is called: by its task's harness, or by a driver. Empty
/// for any other. `files` are those of `folder`, which may be rearranged. Throws BuildFailure.
std::optional<Entry> called_entry(const Path& folder, const std::vector<Path>& files, const Recipes& recipes,
                                  std::vector<std::string>& remarks);

}  // namespace arbitro
