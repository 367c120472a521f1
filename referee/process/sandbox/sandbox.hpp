#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/context.hpp"
#include "referee/process/keeper_link.hpp"
#include "referee/process/program.hpp"
#include "referee/process/sandbox/pipe_covers.hpp"
#include "referee/process/sandbox/view.hpp"

namespace arbitro {

/// Makes sandboxes, each for the processes of one program, one after another. Any number of threads may share one.
class Sandbox {
public:
    /// No program sees `hidden`, but for the parts of it that are its own. Throws SandboxRefused without bubblewrap.
    /// Before version 0.7, bubblewrap cannot make folders that are `sized`.
    Sandbox(const HiddenPaths& hidden, bool sized);

    /// A new sandbox, with a keeper inside. Throws SandboxRefused.
    std::unique_ptr<KeeperLink> prepare(const Program& program, const std::stop_token& stop) const;
    /// The same for two programs only if one may run in a sandbox that was prepared for the other.
    static std::string purpose_of(const Program& program);
    /// Those whose last program left no trace.
    IdleKeepers& idle_keepers() const { return idle_keepers_; }

private:
    Path bubblewrap_;
    Path shim_;
    std::string filter_;
    bool as_root_;
    bool sized_;
    Views views_;
    PipeCovers pipe_covers_;
    mutable IdleKeepers idle_keepers_;
};

enum class SandboxMode { automatic, on, off };

/// "on" or "off"; anything else is `automatic`.
SandboxMode sandbox_mode_named(std::string_view name);

/// A sandbox that has been seen to work, or null. Where none works, `on` is a MachineError and `automatic` warns.
/// In every mode it warns of what the machine lacks for fair verdicts.
std::shared_ptr<const Sandbox> open_sandbox(SandboxMode mode, const HiddenPaths& hidden, const Context& context);

}  // namespace arbitro
