#pragma once

#include "referee/entries/entry.hpp"
#include "referee/sandbox/sandbox.hpp"

namespace arbitro {

/// Copies each entry that needs it under `workshop`, builds it there, and points its program at the copy. A failed
/// build is the entrant's `build_fault`; its output goes under `logs`. No build sees `hidden`,
/// or another entry.
void build_entries(std::vector<Entry>& entries, const Path& workshop, const Path& logs, SandboxMode sandbox,
                   const std::vector<Path>& hidden, int jobs);

/// What an entry's build printed, as printable lines. Empty if it had none.
std::string build_output(const Entry& entry);

}  // namespace arbitro
