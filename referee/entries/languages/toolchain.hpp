#pragma once

// What interpreters and compilers need outside /usr: their settings, their libraries, and the installations of pyenv,
// nvm, a virtual environment or rustup.

#include <string>
#include <vector>

#include "base/files.hpp"
#include "referee/process/runtimes.hpp"

namespace arbitro {

/// Follows an executable's links, and a script's "#!" line. An interpreter counts only if it is in a folder on the
/// PATH, so that a script cannot open a folder by naming it.
Toolchain toolchain_of(const Path& executable);

/// Whether a file is in the bin/ of an installed tool, and so not part of anybody's entry.
bool is_installed_tool(const Path& executable);

}  // namespace arbitro
