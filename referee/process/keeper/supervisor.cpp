#include "referee/process/keeper/supervisor.hpp"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>

#include <array>
#include <climits>
#include <csignal>
#include <cstring>
#include <fstream>
#include <future>
#include <thread>

namespace arbitro::keeper {
namespace {

/// In place of a result or an errno: the kernel is to go on with the call.
constexpr int go_on = INT_MIN;

int outcome_of(long result) {
    return result < 0 ? errno : 0;
}

// What a call points to can change after it is read. So the file is opened and checked here, and the call is made here
// too.
class Supervised {
public:
    Supervised(int listener, const seccomp_notif& call, const Scratch& scratch)
        : listener_(listener), call_(call), scratch_(scratch), proc_("/proc/" + std::to_string(call.pid)) {}

    /// An errno, 0 or go_on.
    int answer() const {
        if (static_cast<pid_t>(call_.pid) == ::getpid()) return go_on;
        switch (call_.data.nr) {
            case SYS_bind:
                return socket_path().empty() ? EPERM : go_on;
            case SYS_connect:
                return socket_path().empty() ? EPERM : on_own_file(AT_FDCWD, socket_path(), 0, [&](const char* file) {
                    return connect_to(file);
                });
#ifdef SYS_chmod
            case SYS_chmod:
                return change_mode(AT_FDCWD, text_at(0), number(1));
#endif
            case SYS_fchmod:
                return change_mode(number(0), "", number(1));
            case SYS_fchmodat:
                return change_mode(number(0), text_at(1), number(2));
            case SYS_truncate:
                return on_own_file(AT_FDCWD, text_at(0), 0, [&](const char* file) {
                    return outcome_of(::truncate(file, static_cast<off_t>(call_.data.args[1])));
                });
            case SYS_utimensat:
                return on_own_file(number(0), text_at(1), (number(3) & AT_SYMLINK_NOFOLLOW) != 0 ? O_NOFOLLOW : 0,
                                   [&](const char* file) {
                                       std::array<timespec, 2> times{{{.tv_nsec = UTIME_NOW}, {.tv_nsec = UTIME_NOW}}};
                                       if (call_.data.args[2] != 0) read_at(2, times.data(), sizeof times);
                                       return outcome_of(::utimensat(AT_FDCWD, file, times.data(), 0));
                                   });
            default:  // The rest start with a process, or with a group's number negated.
                return about_process(number(0));
        }
    }

private:
    int number(int argument) const {
        return static_cast<int>(call_.data.args[argument]);
    }

    void read_at(int argument, void* into, std::size_t size) const {
        const Descriptor memory(::open((proc_ + "/mem").c_str(), O_RDONLY | O_CLOEXEC));
        [[maybe_unused]] const ssize_t count =
            ::pread(memory.fd, into, size, static_cast<off_t>(call_.data.args[argument]));
    }

    std::string text_at(int argument) const {
        std::array<char, PATH_MAX + 1> text{};
        read_at(argument, text.data(), PATH_MAX);
        return text.data();
    }

    /// Empty for an abstract name, which the whole machine may share.
    std::string socket_path() const {
        sockaddr_un address{};
        read_at(1, &address, std::min<std::size_t>(call_.data.args[2], sizeof address));
        return {address.sun_path,
                address.sun_family == AF_UNIX ? ::strnlen(address.sun_path, sizeof address.sun_path) : 0};
    }

    template <typename Action>
    int on_own_file(int folder, std::string path, int flags, Action action) const {
        constexpr std::string_view self = "/proc/self";
        if (path.starts_with(self)) path.replace(0, self.size(), proc_);
        if (!path.starts_with('/'))
            path.insert(
                0, proc_ + (folder == AT_FDCWD ? "/cwd" : "/fd/" + std::to_string(folder)) + (path.empty() ? "" : "/"));
        const Descriptor file(::open(path.c_str(), O_PATH | O_CLOEXEC | flags));
        if (file.fd < 0) return errno;
        return scratch_.holds(file) ? action(file.path().c_str()) : EACCES;
    }

    int change_mode(int folder, const std::string& path, int mode) const {
        return on_own_file(folder, path, 0,
                           [&](const char* file) { return outcome_of(::chmod(file, mode & ~(S_ISUID | S_ISGID))); });
    }

    /// A socket that is connected here takes the place of the caller's.
    int connect_to(const char* file) const {
        int flags = 0;
        std::string word;
        if (!(std::ifstream(proc_ + "/fdinfo/" + std::to_string(number(0))) >> word >> word >> word >> std::oct >>
              flags))
            return EBADF;
        const Descriptor link(::socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
        sockaddr_un address{.sun_family = AF_UNIX};
        std::strncpy(address.sun_path, file, sizeof address.sun_path - 1);
        // To block would be to ignore the rest of its processes for good.
        for (int tries = 0; ::connect(link.fd, reinterpret_cast<sockaddr*>(&address), sizeof address) != 0; ++tries) {
            if (errno != EAGAIN || (flags & O_NONBLOCK) != 0 || tries == 5000) return errno;
            ::usleep(1000);
        }
        ::fcntl(link.fd, F_SETFL, flags & O_NONBLOCK);
        const seccomp_notif_addfd swap{call_.id, SECCOMP_ADDFD_FLAG_SETFD, static_cast<__u32>(link.fd),
                                       static_cast<__u32>(number(0)), static_cast<__u32>(flags & O_CLOEXEC)};
        return outcome_of(::ioctl(listener_, SECCOMP_IOCTL_NOTIF_ADDFD, &swap));
    }

    // A program's processes cannot leave the keeper's session, nor join its group.
    static int about_process(pid_t target) {
        if (target == 0) return go_on;
        if (target == -1 || target == INT_MIN) return EPERM;
        const pid_t session = ::getsid(std::abs(target));
        if (session < 0) return ESRCH;
        return session == ::getsid(0) && ::getpgid(std::abs(target)) != ::getpgid(0) ? go_on : EPERM;
    }

    int listener_;
    const seccomp_notif& call_;
    const Scratch& scratch_;
    std::string proc_;
};

void supervise(int listener, const Scratch& scratch) {
    while (listener >= 0) {
        seccomp_notif call{};
        if (::ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) {
            if (errno == EINTR || errno == ENOENT) continue;
            ::_exit(3);
        }
        const int answer = Supervised(listener, call, scratch).answer();
        seccomp_notif_resp reply{.id = call.id,
                                 .error = answer == go_on ? 0 : -answer,
                                 .flags = answer == go_on ? static_cast<__u32>(SECCOMP_USER_NOTIF_FLAG_CONTINUE) : 0};
        ::ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &reply);
    }
}

}  // namespace

void filter_and_supervise(const Scratch& scratch) {
    const std::string& bytes = scratch.brief().filter;
    std::vector<sock_filter> code(bytes.size() / sizeof(sock_filter));
    std::memcpy(code.data(), bytes.data(), bytes.size());
    for (sock_filter& instruction : code) {
        if (instruction.k == keepers_pid) instruction.k = ::getpid();
    }

    std::promise<int> listener;
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    ::pthread_sigmask(SIG_SETMASK, &all, &before);
    std::thread([&scratch, given = listener.get_future()]() mutable { supervise(given.get(), scratch); }).detach();
    ::pthread_sigmask(SIG_SETMASK, &before, nullptr);

    const sock_fprog program{static_cast<unsigned short>(code.size()), code.data()};
    const long fd = ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &program);
    const int error = errno;
    listener.set_value(static_cast<int>(fd));
    // Where a container's runtime listens already, nobody else can. Under bubblewrap those calls may simply fail.
    errno = error;
    require(
        fd >= 0 || (scratch.brief().landlock == 0 && ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &program) == 0),
        "seccomp");
}

}  // namespace arbitro::keeper
