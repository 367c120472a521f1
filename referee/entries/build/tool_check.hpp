#pragma once

// An entrant is not blamed for a compiler or an interpreter that does not work here.

#include <set>
#include <tuple>

#include "referee/process/sandbox/sandbox.hpp"

namespace arbitro {

struct ToolUse {
    std::string entrant;
    const Program* program = nullptr;
    /// The organiser named the tool for a language, so it may be run outside the sandbox too, to compare.
    bool vouched_for = false;
};

class ToolCheck {
public:
    ToolCheck(std::shared_ptr<const Sandbox> sandbox, Context context)
        : sandbox_(std::move(sandbox)), context_(std::move(context)) {}

    /// Gives the installed tool that starts this program a task that cannot fail, as the program would run, unless it
    /// has had one so. If it does fail, that is a MachineError with the cure.
    void require(const ToolUse& use);

private:
    std::shared_ptr<const Sandbox> sandbox_;
    Context context_;
    std::set<std::tuple<Path, std::vector<Path>, std::vector<std::string>, bool>> checked_;
};

}  // namespace arbitro
