#include "referee/process/sandbox/bubblewrap.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

namespace arbitro {
namespace {

/// The folder of the machine's terminals, or a stand-in.
Fd terminals() {
    Fd folder(::open("/dev/pts", O_PATH | O_CLOEXEC));
    return folder ? std::move(folder) : null_device();
}

constexpr const char* shim_in_sandbox = "/run/arbitro-shim";

/// /proc, /dev, the scratch folders, and the files that keeper::SandboxFd names.
// Mounts are most of the time that a sandbox takes to start, so /dev has fewer than --dev would give it.
Words own_mounts_for(const keeper::Brief& brief, bool sized) {
    Words mounts;
    const auto add = [&](const Words& words) { mounts.insert(mounts.end(), words.begin(), words.end()); };
    // Through a writable /proc, a program could change what the next one inherits from the keeper.
    add({"--proc", "/proc", "--remount-ro", "/proc"});
    for (const char* device : {"/dev/null", "/dev/zero", "/dev/urandom"}) add({"--dev-bind", device, device});
    add({"--symlink", "/proc/self/fd", "/dev/fd", "--symlink", "urandom", "/dev/random"});
    add({"--symlink", "fd/0", "/dev/stdin", "--symlink", "fd/1", "/dev/stdout", "--symlink", "fd/2", "/dev/stderr"});
    for (const char* folder : {keeper::temporary_folder, keeper::shared_memory_folder, keeper::own_folder}) {
        if (folder == keeper::own_folder && brief.steps.empty()) continue;
        if (sized) add({"--size", std::to_string(brief.scratch_bytes)});
        add({"--tmpfs", folder});
    }
    add({"--file", std::to_string(keeper::passwd_fd), "/etc/passwd"});
    add({"--file", std::to_string(keeper::group_fd), "/etc/group"});
    add({"--file", std::to_string(keeper::cores_fd), "/sys/devices/system/cpu/online"});
    return mounts;
}

}  // namespace

Bubblewrap::Bubblewrap(const HiddenPaths& hidden, const Runtimes& runtimes, bool sized)
    : Confinement(hidden, runtimes, 0), bubblewrap_(find_on_path("bwrap")), sized_(sized), views_(sights_.hidden()) {
    if (bubblewrap_.empty()) throw SandboxRefused("bwrap is not on the PATH");
}

Path Bubblewrap::shim_inside() const {
    return shim_in_sandbox;
}

std::unique_ptr<KeeperLink> Bubblewrap::prepare(const Invocation& program, const std::stop_token& stop) const {
    const Sight sight = sights_.of(program);
    const keeper::Brief brief = brief_for(program, sight);
    // No --die-with-parent, which goes by the thread that started it: the keeper leaves when its socket closes.
    Words options{"--as-pid-1", "--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts"};
    const auto add = [&](const Words& words) { options.insert(options.end(), words.begin(), words.end()); };
    add({"--hostname", "arbitro", "--cap-drop", "ALL"});
    if (brief.user != 0) {
        for (const char* needed : {"CAP_SETUID", "CAP_SETGID", "CAP_SETPCAP", "CAP_DAC_OVERRIDE"})
            add({"--cap-add", needed});
    } else {
        add({"--unshare-user"});
    }
    add(own_mounts_for(brief, sized_));
    add(pipe_covers_.added_to(views_.mounts_for(program, sight)));
    if (program.narrow && brief.steps.empty()) add({"--dir", program.directory});
    add({"--ro-bind", shim_, shim_in_sandbox, "--remount-ro", "/"});
    std::string packed;
    for (const std::string& option : options) (packed += option) += '\0';

    const std::int64_t user = brief.user != 0 ? brief.user : ::getuid();
    const std::int64_t group = brief.user != 0 ? brief.user : ::getgid();
    std::vector<Fd> files;
    files.push_back(terminals());
    for (const std::string& text : {packed, fmt::format("bot:x:{}:{}:bot:/tmp:/bin/sh\n", user, group),
                                    fmt::format("bot:x:{}:\n", group), std::string("0\n")}) {
        files.push_back(file_in_memory(text));
    }
    // The options go by a descriptor, which is out of a bot's sight, unlike a command line.
    return start_keeper({bubblewrap_, "--args", std::to_string(keeper::options_fd), shim_in_sandbox}, brief,
                        std::move(files), sight.environment, stop);
}

}  // namespace arbitro
