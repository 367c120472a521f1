#include "referee/entries/folder.hpp"

namespace arbitro {

std::vector<Entry> entries_in(const Path& folder, const std::optional<TomlTable>& /*languages*/) {
    throw InputError(shown(folder) + ": this arbitro cannot read a folder of entries");
}

}  // namespace arbitro
