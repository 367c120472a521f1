#include "referee/process/sandbox/bubblewrap.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <fstream>
#include <random>

#include "referee/process/installation.hpp"
#include "referee/process/sandbox/filter.hpp"
#include "referee/process/sandbox/own_mounts.hpp"

namespace arbitro {
namespace {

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

}  // namespace

Bubblewrap::Bubblewrap(const HiddenPaths& hidden, const Runtimes& runtimes, bool sized)
    : Sandbox(runtimes),
      bubblewrap_(find_on_path("bwrap")),
      shim_(companion("arbitro-shim")),
      filter_(system_call_filter()),
      as_root_(is_real_root()),
      sized_(sized),
      views_(hidden, runtimes) {
    if (bubblewrap_.empty()) throw SandboxRefused("bwrap is not on the PATH; install the bubblewrap package");
}

std::unique_ptr<KeeperLink> Bubblewrap::prepare(const Invocation& program, const std::stop_token& stop) const {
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
    const View own = own_mounts_for(program, sized_);
    View view = views_.of(program);
    add(own.mounts);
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
    std::ranges::copy(own.environment, std::back_inserter(keeper->environment));
    return keeper;
}

}  // namespace arbitro
