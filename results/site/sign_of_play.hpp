#pragma once

// How `serve` knows that a referee is at work: by a shared lock on the folder, which the kernel drops however its
// holder ends. It is not lock_folder()'s kind, which cannot be looked at without being taken.

#include "base/files.hpp"

namespace arbitro {

/// The sign is up for as long as the descriptor is open.
Fd raise_sign_of_play(const Path& folder);

/// True as well where the file system cannot say.
bool has_sign_of_play(const Path& folder);

}  // namespace arbitro
