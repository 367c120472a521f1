#pragma once

// Where arbitro's own files are. A build folder and a prefix are laid out alike.

#include <string>

#include "base/files.hpp"

namespace arbitro {

/// The folder that holds bin/arbitro.
const Path& installation_prefix();

/// One of arbitro's own programs. Empty if it is missing.
Path find_companion(const std::string& name);
/// As find_companion, but a MachineError if it is missing.
Path companion(const std::string& name);

/// For a message about a part that was not built: "Run SCRIPT…", with its path if arbitro runs from where it was built.
std::string advice_to_build(const Path& script);

}  // namespace arbitro
