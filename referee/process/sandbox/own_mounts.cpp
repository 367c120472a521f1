#include "referee/process/sandbox/own_mounts.hpp"

#include "referee/process/keeper/channel.hpp"
#include "referee/process/keeper/scratch.hpp"

namespace arbitro {

std::int64_t scratch_bytes_for(const Invocation& program) {
    return program.writes_directory ? 1 << 30 : 64 << 20;
}

// Mounts are most of the time that a sandbox takes to start, so /dev has fewer than --dev would give it.
View own_mounts_for(const Invocation& program, bool sized) {
    Words mounts;
    const auto add = [&](const Words& words) { mounts.insert(mounts.end(), words.begin(), words.end()); };
    // Through a writable /proc, a program could change what the next one inherits from the keeper.
    add({"--proc", "/proc", "--remount-ro", "/proc"});
    for (const char* device : {"/dev/null", "/dev/zero", "/dev/urandom"}) add({"--dev-bind", device, device});
    add({"--symlink", "/proc/self/fd", "/dev/fd", "--symlink", "urandom", "/dev/random"});
    add({"--symlink", "fd/0", "/dev/stdin", "--symlink", "fd/1", "/dev/stdout", "--symlink", "fd/2", "/dev/stderr"});
    for (const char* folder : keeper::Scratch::folders) {
        if (sized) add({"--size", std::to_string(scratch_bytes_for(program))});
        add({"--tmpfs", folder});
    }
    add({"--file", std::to_string(keeper::passwd_fd), "/etc/passwd"});
    add({"--file", std::to_string(keeper::group_fd), "/etc/group"});
    add({"--file", std::to_string(keeper::cores_fd), "/sys/devices/system/cpu/online"});
    return {mounts, {"USER=bot", "LOGNAME=bot"}};
}

}  // namespace arbitro
