#pragma once

#include "referee/arena/arena.hpp"

namespace arbitro::arena {

/// Writes the settings and the store, as it is at one moment, to an archive of the kind that the file's name says, or
/// else a .tar.gz. It replaces the file only once it is whole and on the disk.
void back_up(Arena& arena, const Path& given, const std::stop_token& stop);

}  // namespace arbitro::arena
