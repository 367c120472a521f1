#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/context.hpp"
#include "referee/process/invocation.hpp"
#include "referee/process/keeper_link.hpp"
#include "referee/process/sandbox/view.hpp"

namespace arbitro {

/// Makes sandboxes, each for the processes of one program, one after another. Any number of threads may share one.
/// This one confines nothing: programs run with the referee's own rights and environment.
class Sandbox {
public:
    explicit Sandbox(const Runtimes& runtimes) : runtimes_(runtimes) {}
    virtual ~Sandbox() = default;

    virtual bool confines() const { return false; }
    /// A new sandbox, with a keeper inside. Throws SandboxRefused.
    virtual std::unique_ptr<KeeperLink> prepare(const Invocation& program, const std::stop_token& stop) const;
    /// The same for two programs only if one may run in a sandbox that was prepared for the other.
    std::string purpose_of(const Invocation& program) const;
    /// Those whose last program left no trace.
    IdleKeepers& idle_keepers() const { return idle_keepers_; }
    const Runtimes& runtimes() const { return runtimes_; }

private:
    const Runtimes& runtimes_;
    mutable IdleKeepers idle_keepers_;
};

enum class SandboxMode { automatic, on, off };

/// "on" or "off"; anything else is `automatic`.
SandboxMode sandbox_mode_named(std::string_view name);

/// One that has been seen to work, in which no program sees `hidden` but for the parts that are its own. Where none
/// works, `on` is a MachineError and `automatic` warns. In every mode it warns of what the machine lacks for fair
/// verdicts.
std::shared_ptr<const Sandbox> open_sandbox(SandboxMode mode, const HiddenPaths& hidden, const Runtimes& runtimes,
                                            const Context& context);

}  // namespace arbitro
