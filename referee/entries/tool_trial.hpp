#pragma once

// An entrant is not blamed for a compiler or an interpreter that does not work here.

#include "referee/process/sandbox/sandbox.hpp"

namespace arbitro {

struct ToolUse {
    std::string entrant;
    const Program* program = nullptr;
    /// The organiser named the tool for a language, so it may be run outside the sandbox too, to compare.
    bool vouched_for = false;
};

/// Gives each installed tool that starts one of these programs a task that cannot fail, once, as the program would run.
/// If it does fail, that is a MachineError with the cure. Nothing is tried where `mode` is `on` and there is no
/// sandbox.
void require_working_tools(const std::vector<ToolUse>& uses, const HiddenPaths& hidden, SandboxMode mode,
                           const Context& context);

}  // namespace arbitro
