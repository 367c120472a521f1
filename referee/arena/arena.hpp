#pragma once

#include "base/context.hpp"
#include "referee/arena/settings.hpp"
#include "referee/arena/store.hpp"

namespace arbitro::arena {

/// An arena's folder: its settings and its store.
struct Arena {
    /// Throws InputError if there is no arena there.
    explicit Arena(const Path& given);

    const Path folder;  ///< Absolute.
    ArenaStore store;
    const Settings settings;
};

bool holds_arena(const Path& folder);
/// Makes an arena in a folder, unless it holds one. Returns the folder.
const Path& founded(const Path& folder, Observer& observer);

}  // namespace arbitro::arena
