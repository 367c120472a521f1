#include "referee/process/sandbox/sandbox.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <random>

#include "protocol/errors.hpp"
#include "referee/process/installation.hpp"
#include "referee/process/keeper/channel.hpp"
#include "referee/process/keeper/landlock.hpp"
#include "referee/process/keeper/limits.hpp"
#include "referee/process/process.hpp"
#include "referee/process/sandbox/filter.hpp"
#include "referee/process/sandbox/furniture.hpp"

namespace arbitro {
namespace {

constexpr const char* shim_inside = "/run/arbitro-shim";
/// A range that no distribution gives to real users.
constexpr std::int64_t first_bot_user = 0x7F000000;
constexpr std::int64_t bot_users = 1 << 23;

/// Root with all users at its command, as against root by name in a user namespace, whom process limits do bind.
bool is_real_root() {
    std::int64_t inside = -1;
    std::int64_t outside = -1;
    std::int64_t count = 0;
    std::ifstream("/proc/self/uid_map") >> inside >> outside >> count;
    return ::geteuid() == 0 && outside == 0 && count > first_bot_user + bot_users;
}

Fd file_in_memory(std::string_view bytes) {
    Fd fd(::memfd_create("arbitro", MFD_CLOEXEC));
    if (!fd || !write_all(fd.get(), bytes) || ::lseek(fd.get(), 0, SEEK_SET) != 0) fail_system("prepare the sandbox");
    return fd;
}

/// The folder of the machine's terminals, or a stand-in.
Fd terminals() {
    Fd folder(::open("/dev/pts", O_PATH | O_CLOEXEC));
    return folder ? std::move(folder) : null_device();
}

/// Runs the shim as a bot would be run; asked for nothing, it exits with status 2.
std::shared_ptr<const Sandbox> probed(std::shared_ptr<const Sandbox> sandbox, const Context& context) {
    Launcher launcher(sandbox, context);
    Process process(launcher, {.executable = shim_inside, .command = {"arbitro-shim"}}, 64 << 20, {}, Log::open());
    process.clock().start(std::chrono::seconds(20));
    const std::optional<Exit> exit = process.wait_for_exit();
    if (!exit || exit->status != 2) {
        throw SandboxRefused("a test program in the sandbox " + (exit ? exit->what : "hung"));
    }
    return sandbox;
}

std::shared_ptr<const Sandbox> working_sandbox(const HiddenPaths& hidden, const Context& context) try {
    return probed(std::make_shared<const Sandbox>(hidden, true), context);
} catch (const SandboxRefused&) {
    return probed(std::make_shared<const Sandbox>(hidden, false), context);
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

Sandbox::Sandbox(const HiddenPaths& hidden, bool sized)
    : bubblewrap_(find_on_path("bwrap")),
      shim_(companion("arbitro-shim")),
      filter_(system_call_filter()),
      as_root_(is_real_root()),
      sized_(sized),
      views_(hidden) {
    if (bubblewrap_.empty()) throw SandboxRefused("bwrap is not on the PATH; install the bubblewrap package");
}

std::string Sandbox::purpose_of(const Program& program) {
    return json_of(program).dump() + (program.writes_directory ? " to build" : "");
}

std::unique_ptr<KeeperLink> Sandbox::prepare(const Program& program, const std::stop_token& stop) const {
    // No --die-with-parent, which goes by the thread that started it: the keeper leaves when its socket closes.
    Words options{"--as-pid-1", "--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts"};
    const auto add = [&](const Words& words) { options.insert(options.end(), words.begin(), words.end()); };
    add({"--hostname", "arbitro", "--seccomp", std::to_string(keeper::filter_fd), "--cap-drop", "ALL"});
    if (as_root_) {
        for (const char* needed : {"CAP_SETUID", "CAP_SETGID", "CAP_SETPCAP", "CAP_DAC_OVERRIDE"})
            add({"--cap-add", needed});
    } else {
        add({"--unshare-user"});
    }
    const View furniture = furniture_for(program, sized_);
    View view = views_.of(program);
    add(furniture.mounts);
    add(pipe_covers_.added_to(view.mounts));
    add({"--ro-bind", shim_, shim_inside, "--remount-ro", "/"});
    std::string packed;
    for (const std::string& option : options) (packed += option) += '\0';

    const std::int64_t user = as_root_ ? first_bot_user + std::random_device()() % bot_users : ::getuid();
    const std::int64_t group = as_root_ ? user : ::getgid();
    std::vector<Fd> files;
    files.push_back(terminals());
    for (const std::string& text : {packed, filter_, fmt::format("bot:x:{}:{}:bot:/tmp:/bin/sh\n", user, group),
                                    fmt::format("bot:x:{}:\n", group), std::string("0\n")}) {
        files.push_back(file_in_memory(text));
    }
    // The options go by a descriptor, which is out of a bot's sight, unlike a command line.
    Words command{bubblewrap_,
                  "--args",
                  std::to_string(keeper::options_fd),
                  shim_inside,
                  std::to_string(as_root_ ? user : 0),
                  std::to_string(scratch_bytes_for(program))};
    if (program.writes_directory) command.push_back(program.directory);

    auto keeper = std::make_unique<KeeperLink>(command, files, stop);
    keeper->environment = std::move(view.environment);
    std::ranges::copy(furniture.environment, std::back_inserter(keeper->environment));
    return keeper;
}

SandboxMode sandbox_mode_named(std::string_view name) {
    return name == "on" ? SandboxMode::on : name == "off" ? SandboxMode::off : SandboxMode::automatic;
}

std::shared_ptr<const Sandbox> open_sandbox(SandboxMode mode, const HiddenPaths& hidden, const Context& context) {
    warn_of_what_is_missing(context.observer);
    if (mode == SandboxMode::off) return nullptr;
    // A referee that is short of descriptors or memory must fail, and not conclude that there is no sandbox.
    try {
        std::shared_ptr<const Sandbox> sandbox = working_sandbox(hidden, context);
        if (!keeper::has_landlock()) {
            context.observer.note_once(
                "note: this kernel lacks the Landlock of Linux 5.19, so a bot can write to a named pipe that it sees");
        }
        return sandbox;
    } catch (const SandboxRefused& refusal) {
        if (mode == SandboxMode::on) throw MachineError(std::string("--sandbox on, but ") + refusal.what());
        context.observer.note_once(std::string("warning: running bots WITHOUT a sandbox, with all your rights: ") +
                                   refusal.what());
        return nullptr;
    }
}

}  // namespace arbitro
