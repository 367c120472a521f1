#include "referee/process/sandbox/sandbox.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "protocol/errors.hpp"
#include "referee/process/keeper/channel.hpp"
#include "referee/process/keeper/landlock.hpp"
#include "referee/process/keeper/limits.hpp"
#include "referee/process/process.hpp"
#include "referee/process/sandbox/bubblewrap.hpp"

namespace arbitro {
namespace {

/// Runs the shim as a bot would be run; asked for nothing, it exits with status 2.
std::shared_ptr<const Sandbox> probed(std::shared_ptr<const Sandbox> sandbox, const Context& context) {
    Launcher launcher(sandbox, context);
    Process process(launcher, {.executable = Bubblewrap::shim_inside, .command = {"arbitro-shim"}}, 64 << 20, {},
                    Log::open());
    process.clock().start(std::chrono::seconds(20));
    const std::optional<Exit> exit = process.wait_for_exit();
    if (!exit || exit->status != 2) {
        throw SandboxRefused("a test program in the sandbox " + (exit ? exit->what : "hung"));
    }
    return sandbox;
}

std::shared_ptr<const Sandbox> working_sandbox(const HiddenPaths& hidden, const Runtimes& runtimes,
                                               const Context& context) try {
    return probed(std::make_shared<const Bubblewrap>(hidden, runtimes, true), context);
} catch (const SandboxRefused&) {
    return probed(std::make_shared<const Bubblewrap>(hidden, runtimes, false), context);
}

void warn_of_what_is_missing(Observer& observer) {
    if (!waits_are_counted()) {
        observer.note_once(
            "warning: this kernel has no /proc/PID/schedstat, so a bot may be charged for waiting for a CPU. "
            "Keep the machine otherwise idle, and --jobs at most the number of cores");
    }
    for (const keeper::Limit& limit : keeper::fixed_limits) {
        rlimit present{};
        if (::getrlimit(limit.resource, &present) != 0 || present.rlim_max >= limit.value.rlim_cur) continue;
        observer.note_once(
            fmt::format("warning: the hard limit of \"ulimit -{}\" is below what bots are promised, "
                        "and may decide a verdict. Run arbitro where it is higher",
                        limit.option));
    }
}

}  // namespace

std::unique_ptr<KeeperLink> Sandbox::prepare(const Invocation& /*program*/, const std::stop_token& /*stop*/) const {
    return std::make_unique<KeeperLink>();
}

std::string Sandbox::purpose_of(const Invocation& program) const {
    if (!confines()) return "";
    std::string purpose = fmt::format("{} {} {}", program.writes_directory, program.trusted, program.terminal);
    const auto add = [&](const auto& words) {
        for (const auto& word : words) (purpose += word) += '\0';
        purpose += '\0';
    };
    add(std::vector{program.executable, program.directory});
    add(program.own);
    add(program.granted);
    add(program.command);
    add(program.environment);
    return purpose;
}

SandboxMode sandbox_mode_named(std::string_view name) {
    return name == "on" ? SandboxMode::on : name == "off" ? SandboxMode::off : SandboxMode::automatic;
}

std::shared_ptr<const Sandbox> open_sandbox(SandboxMode mode, const HiddenPaths& hidden, const Runtimes& runtimes,
                                            const Context& context) {
    warn_of_what_is_missing(context.observer);
    if (mode == SandboxMode::off) return std::make_shared<const Sandbox>(runtimes);
    // A referee that is short of descriptors or memory must fail, and not conclude that there is no sandbox.
    try {
        std::shared_ptr<const Sandbox> sandbox = working_sandbox(hidden, runtimes, context);
        if (!keeper::has_landlock()) {
            context.observer.note_once(
                "note: this kernel lacks the Landlock of Linux 5.19, so a bot can write to a named pipe that it sees");
        }
        return sandbox;
    } catch (const SandboxRefused& refusal) {
        if (mode == SandboxMode::on) throw MachineError(std::string("--sandbox on, but ") + refusal.what());
        context.observer.note_once(std::string("warning: running bots WITHOUT a sandbox, with all your rights: ") +
                                   refusal.what());
        return std::make_shared<const Sandbox>(runtimes);
    }
}

}  // namespace arbitro
