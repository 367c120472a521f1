#pragma once

#include "referee/entries/entry.hpp"
#include "referee/process/sandbox/sandbox.hpp"

namespace arbitro {

struct BuildSettings {
    SandboxMode sandbox = SandboxMode::on;
    int jobs = 1;
    bool plays_elsewhere = false;  ///< So this machine needs a sandbox only to build.
};

/// Copies each entry that needs it under `folder`/entries, builds it there, and points its program at the copy. A
/// failed build is the entrant's `build_fault`; its output goes under `folder`/logs. No build sees `folder`, `hidden`
/// or another entry. A full disk, or a tool that does not work here, is a MachineError.
void build_entries(std::vector<Entry>& entries, const Path& folder, HiddenPaths hidden, const BuildSettings& settings,
                   const Context& context);

/// What an entry's build printed, as printable lines. Empty if it had none.
std::string build_output(const Entry& entry);

}  // namespace arbitro
