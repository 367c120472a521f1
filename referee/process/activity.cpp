#include "referee/process/activity.hpp"

#include <fmt/core.h>
#include <sys/syscall.h>

#include <fstream>

#include "base/files.hpp"
#include "referee/process/keeper/process_tree.hpp"

namespace arbitro {
namespace {

// By what it is open on, since a program may have opened /dev/stdin afresh.
bool is_standard_input(pid_t pid, long fd) {
    std::error_code error;
    const auto target = [&](long n) {
        return std::filesystem::read_symlink(fmt::format("/proc/{}/fd/{}", pid, n), error);
    };
    return fd == 0 || (target(fd) == target(0) && !error);
}

bool epoll_watches_input(pid_t pid, long epoll) {
    std::ifstream info(fmt::format("/proc/{}/fdinfo/{}", pid, epoll));
    for (std::string word; info >> word;) {
        if (long fd = -1; word == "tfd:" && info >> fd && is_standard_input(pid, fd)) return true;
    }
    return false;
}

bool is_epoll_wait(long call) {
#ifdef SYS_epoll_wait
    if (call == SYS_epoll_wait) return true;
#endif
    return call == SYS_epoll_pwait;
}

bool is_reading_input(pid_t pid, pid_t thread) {
    long call = -1;
    long fd = -1;
    if (!(std::ifstream(fmt::format("/proc/{}/task/{}/syscall", pid, thread)) >> call >> std::hex >> fd)) return false;
    if (call == SYS_read || call == SYS_readv) return is_standard_input(pid, fd);
    return is_epoll_wait(call) && epoll_watches_input(pid, fd);
}

}  // namespace

Activity activity_under(pid_t keeper) {
    Activity activity = Activity::asleep;
    for (const ProcessInfo& process : descendants_of(keeper)) {
        for (const ThreadInfo& thread : threads_of(process.pid)) {
            if (thread.runnable) return Activity::computing;
            if (is_reading_input(process.pid, thread.tid)) activity = Activity::reading_input;
        }
    }
    return activity;
}

}  // namespace arbitro
