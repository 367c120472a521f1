#pragma once

#include "referee/entries/entry.hpp"
#include "referee/process/launcher.hpp"

namespace arbitro {

/// A well-known library is the organiser's to install, as a compiler is. Throws InputError if a built entry imports one
/// that its interpreter lacks.
void require_libraries(const std::vector<Entry>& entries, Launcher& launcher);

}  // namespace arbitro
