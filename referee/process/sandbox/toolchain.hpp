#pragma once

// What interpreters and compilers need outside /usr: their settings, their libraries, and the installations of pyenv,
// nvm, a virtual environment or rustup.

#include <string>
#include <vector>

#include "base/files.hpp"

namespace arbitro {

struct Toolchain {
    std::vector<Path> paths;  ///< What must be readable for the executable to start.
    std::vector<std::string> environment;
};

/// Follows an executable's links, and a script's "#!" line. An interpreter counts only if it is in a folder on the
/// PATH, so that a script cannot open a folder by naming it.
Toolchain toolchain_of(const Path& executable);

/// The folders on LD_LIBRARY_PATH that hold a shared library, but for any that holds the user's home too.
const std::vector<Path>& library_folders();

/// Whether a file is directly in a folder on the PATH.
bool in_path_folder(const Path& file);

/// Whether a file is in the bin/ of an installed tool, and so not part of anybody's entry.
bool is_installed_tool(const Path& executable);

}  // namespace arbitro
