#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/context.hpp"
#include "referee/process/invocation.hpp"
#include "referee/process/keeper_link.hpp"
#include "referee/process/sandbox/sight.hpp"

namespace arbitro {

/// Makes sandboxes, each for the processes of one program, one after another. Any number of threads may share one.
/// This one confines nothing: programs run with the referee's own rights and environment.
class Sandbox {
public:
    static constexpr std::string_view trusting =
        "For programs that you trust with all your rights, there is --sandbox off";

    /// `missing` says why this machine has none, if one was wanted.
    explicit Sandbox(const Runtimes& runtimes, std::string missing = "")
        : runtimes_(runtimes), missing_(std::move(missing)) {}
    virtual ~Sandbox() = default;

    virtual bool confines() const { return false; }
    /// Throws a MachineError with the cure, if a sandbox was wanted and this machine has none.
    void require_for_strangers(std::string_view way_out = trusting) const;
    /// What this sandbox may have had to do with a program's failure, going by its log. Empty for nothing.
    virtual std::string cause_of_failure(const Invocation& /*program*/, std::string_view /*log*/) const { return ""; }
    /// A new sandbox, with a keeper inside. Throws SandboxRefused.
    virtual std::unique_ptr<KeeperLink> prepare(const Invocation& program, const std::stop_token& stop) const;
    /// The same for two programs only if one may run in a sandbox that was prepared for the other.
    std::string purpose_of(const Invocation& program) const;
    /// Those whose last program left no trace.
    IdleKeepers& idle_keepers() const { return idle_keepers_; }
    const Runtimes& runtimes() const { return runtimes_; }

private:
    const Runtimes& runtimes_;
    std::string missing_;
    mutable IdleKeepers idle_keepers_;
};

enum class SandboxMode { on, off };

/// Anything but "off" is `on`.
SandboxMode sandbox_mode_named(std::string_view name);

/// The first of bubblewrap and Landlock that is seen to work. In it no program sees `hidden`, but for the parts that
/// are its own. With neither, it runs only arbitro's own programs. In every mode it warns of what the machine lacks for
/// fair verdicts.
std::shared_ptr<const Sandbox> open_sandbox(SandboxMode mode, const HiddenPaths& hidden, const Runtimes& runtimes,
                                            const Context& context);

}  // namespace arbitro
