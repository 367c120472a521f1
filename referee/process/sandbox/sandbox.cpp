#include "referee/process/sandbox/sandbox.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <fstream>

#include "protocol/errors.hpp"
#include "referee/process/keeper/channel.hpp"
#include "referee/process/process.hpp"
#include "referee/process/sandbox/filter.hpp"

namespace arbitro {
namespace {

constexpr const char* shim_inside = "/run/arbitro-shim";
/// A range that no distribution gives to real users.
constexpr std::int64_t first_bot_user = 0x7F000000;

/// Root with all users at its command, as against root by name in a user namespace, whom process limits do bind.
bool is_real_root() {
    std::int64_t inside = -1;
    std::int64_t outside = -1;
    std::int64_t count = 0;
    std::ifstream("/proc/self/uid_map") >> inside >> outside >> count;
    return ::geteuid() == 0 && outside == 0 && count > first_bot_user;
}

Fd file_in_memory(std::string_view bytes) {
    Fd fd(::memfd_create("arbitro", MFD_CLOEXEC));
    if (!fd || !write_all(fd.get(), bytes) || ::lseek(fd.get(), 0, SEEK_SET) != 0) fail_system("prepare the sandbox");
    return fd;
}

/// Runs the shim as a bot would be run; asked for nothing, it exits with status 2.
void probe(const std::shared_ptr<const Sandbox>& sandbox, const Context& context) {
    Launcher launcher(sandbox, context);
    Process process(launcher, {.executable = shim_inside, .command = {"arbitro-shim"}}, 64 << 20, {}, Log::open());
    process.clock().start(std::chrono::seconds(20));
    const std::optional<Exit> exit = process.wait_for_exit();
    if (!exit || exit->status != 2) {
        throw SandboxRefused("a test program in the sandbox " + (exit ? exit->what : "hung"));
    }
}

}  // namespace

Sandbox::Sandbox(const HiddenPaths& hidden)
    : bubblewrap_(find_on_path("bwrap")),
      shim_(companion("arbitro-shim")),
      filter_(system_call_filter()),
      as_root_(is_real_root()),
      views_(hidden) {
    if (bubblewrap_.empty()) throw SandboxRefused("bwrap is not on the PATH; install the bubblewrap package");
}

Sandbox::Start Sandbox::start(const Program& program, const std::vector<std::string>& variables, int serial,
                              int max_tasks, std::int64_t max_data) const {
    // No --new-session: the keeper has made one, and must be able to kill the whole group at any moment.
    Words options{"--die-with-parent",
                  "--unshare-pid",
                  "--unshare-net",
                  "--unshare-ipc",
                  "--unshare-uts",
                  "--hostname",
                  "arbitro",
                  "--seccomp",
                  std::to_string(keeper::bwrap_seccomp),
                  "--cap-drop",
                  "ALL"};
    if (as_root_) {
        for (const char* needed : {"CAP_SETUID", "CAP_SETGID", "CAP_SETPCAP", "CAP_DAC_OVERRIDE"}) {
            options.insert(options.end(), {"--cap-add", needed});
        }
    } else {
        options.emplace_back("--unshare-user");
    }
    const View view = views_.of(program);
    options.insert(options.end(), view.mounts.begin(), view.mounts.end());
    options.insert(options.end(), {"--ro-bind", shim_, shim_inside, "--remount-ro", "/"});
    std::string packed;
    for (const std::string& option : options) (packed += option) += '\0';

    Launch launch{.directory = "/",
                  .executable = bubblewrap_,
                  .arguments = {"bwrap", "--args", std::to_string(keeper::bwrap_arguments), shim_inside,
                                std::to_string(as_root_ ? first_bot_user + serial : 0), std::to_string(max_tasks),
                                std::to_string(max_data), program.executable},
                  .environment = view.environment};
    launch.arguments.insert(launch.arguments.end(), program.command.begin(), program.command.end());
    launch.environment.insert(launch.environment.end(), variables.begin(), variables.end());
    return {std::move(launch), file_in_memory(packed), file_in_memory(filter_)};
}

SandboxMode sandbox_mode_named(std::string_view name) {
    return name == "on" ? SandboxMode::on : name == "off" ? SandboxMode::off : SandboxMode::automatic;
}

std::shared_ptr<const Sandbox> open_sandbox(SandboxMode mode, const HiddenPaths& hidden, const Context& context) {
    if (mode == SandboxMode::off) return nullptr;
    // A referee that is short of descriptors or memory must fail, and not conclude that there is no sandbox.
    try {
        auto sandbox = std::make_shared<const Sandbox>(hidden);
        probe(sandbox, context);
        return sandbox;
    } catch (const SandboxRefused& refusal) {
        if (mode == SandboxMode::on) throw MachineError(std::string("--sandbox on, but ") + refusal.what());
        context.observer.note_once(std::string("warning: running bots WITHOUT a sandbox, with all your rights: ") +
                                   refusal.what());
        return nullptr;
    }
}

}  // namespace arbitro
