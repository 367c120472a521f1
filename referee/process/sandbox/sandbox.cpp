#include "referee/process/sandbox/sandbox.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <fstream>

#include "protocol/errors.hpp"
#include "referee/process/keeper/channel.hpp"
#include "referee/process/keeper/limits.hpp"
#include "referee/process/process.hpp"
#include "referee/process/sandbox/bubblewrap.hpp"
#include "referee/process/sandbox/landlock.hpp"

namespace arbitro {
namespace {

/// In the order in which they are tried.
enum Means : int { bubblewrap, old_bubblewrap, landlock, no_means };

std::shared_ptr<const Confinement> make_confinement(int means, const HiddenPaths& hidden, const Runtimes& runtimes) {
    if (means == landlock) return std::make_shared<const Landlock>(hidden, runtimes);
    return std::make_shared<const Bubblewrap>(hidden, runtimes, means == bubblewrap);
}

/// Runs the shim as a bot would be run; asked for nothing, it exits with status 2.
void probe(const std::shared_ptr<const Confinement>& sandbox, const Context& context) {
    Launcher launcher(sandbox, context);
    Process process(launcher, {.executable = sandbox->shim_inside(), .command = {"arbitro-shim"}, .trusted = true},
                    64 << 20, {}, Log::open());
    process.clock().start(std::chrono::seconds(20));
    const std::optional<Exit> exit = process.wait_for_exit();
    if (!exit || exit->status != 2)
        throw SandboxRefused("a test program in the sandbox " + (exit ? exit->what : "hung"));
}

std::string_view cure_for_this_machine() {
    int restricted = 0;
    std::ifstream("/proc/sys/kernel/apparmor_restrict_unprivileged_userns") >> restricted;
    if (std::error_code error;
        std::filesystem::exists("/.dockerenv", error) || std::filesystem::exists("/run/.containerenv", error)) {
        return "In a container: update Docker and its kernel, or start the container with --privileged";
    }
    if (find_on_path("bwrap").empty()) return "Install the bubblewrap package";
    if (restricted != 0) {
        return "On Ubuntu: install apparmor-profiles, copy bwrap-userns-restrict from "
               "/usr/share/apparmor/extra-profiles/ to /etc/apparmor.d/, and load it with apparmor_parser -r";
    }
    return "Use Linux 5.19 or later, with landlock among the lsm= of its command line, or allow user namespaces "
           "(sysctl user.max_user_namespaces; in a container, --privileged)";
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

void Sandbox::require_for_strangers(std::string_view way_out) const {
    if (!missing_.empty()) throw SandboxRefused(missing_ + std::string(way_out));
}

std::string Sandbox::purpose_of(const Invocation& program) const {
    if (!confines()) return "";
    std::string purpose =
        fmt::format("{} {} {} {}", program.narrow, program.writes_directory, program.trusted, program.terminal);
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
    return name == "off" ? SandboxMode::off : SandboxMode::on;
}

std::shared_ptr<const Sandbox> open_sandbox(SandboxMode mode, const HiddenPaths& hidden, const Runtimes& runtimes,
                                            const Context& context) {
    warn_of_what_is_missing(context.observer);
    if (mode == SandboxMode::off) return std::make_shared<const Sandbox>(runtimes);
    static std::atomic<int> known_to_work = no_means;
    if (known_to_work != no_means) return make_confinement(known_to_work, hidden, runtimes);
    std::array<std::string, no_means> causes;
    for (int means = bubblewrap; means != no_means; ++means) {
        // A referee that is short of descriptors or memory must fail, and not conclude that there is no sandbox.
        try {
            const std::shared_ptr<const Confinement> sandbox = make_confinement(means, hidden, runtimes);
            probe(sandbox, context);
            known_to_work = means;
            return sandbox;
        } catch (const SandboxRefused& refusal) {
            causes[means] = refusal.what();
        }
    }
    return std::make_shared<const Sandbox>(
        runtimes,
        fmt::format("no sandbox works here, so only house bots can play.\n  bubblewrap: {}\n  Landlock: {}\n{}.\n",
                    causes[old_bubblewrap], causes[landlock], cure_for_this_machine()));
}

}  // namespace arbitro
