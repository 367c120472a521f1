#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/context.hpp"
#include "protocol/errors.hpp"
#include "referee/process/program.hpp"
#include "referee/process/sandbox/view.hpp"

namespace arbitro {

/// The sandbox does not work here, or has stopped working.
struct SandboxRefused : MachineError {
    using MachineError::MachineError;
};

/// What a keeper executes.
struct Launch {
    Path directory;
    Path executable;
    std::vector<std::string> arguments;
    std::vector<std::string> environment;
};

/// Turns a program into a bubblewrap command. Any number of threads may share one.
class Sandbox {
public:
    /// No program sees `hidden`, but for the parts of it that are its own. Throws SandboxRefused without bubblewrap.
    explicit Sandbox(const HiddenPaths& hidden);

    struct Start {
        Launch launch;
        Fd arguments;  ///< For keeper::bwrap_arguments: out of sight of the bot, unlike a command line.
        Fd filter;     ///< For keeper::bwrap_seccomp.
    };

    /// `serial` differs between all the sandboxes that exist at one time.
    Start start(const Program& program, const std::vector<std::string>& variables, int serial, int max_tasks,
                std::int64_t max_data) const;

private:
    Path bubblewrap_;
    Path shim_;
    std::string filter_;
    bool as_root_;
    Views views_;
};

enum class SandboxMode { automatic, on, off };

/// "on" or "off"; anything else is `automatic`.
SandboxMode sandbox_mode_named(std::string_view name);

/// A sandbox that has been seen to work, or null. Where none works, `on` is a MachineError and `automatic` warns.
std::shared_ptr<const Sandbox> open_sandbox(SandboxMode mode, const HiddenPaths& hidden, const Context& context);

}  // namespace arbitro
