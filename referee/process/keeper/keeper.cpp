#include "referee/process/keeper/keeper.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <optional>
#include <vector>

#include "referee/process/keeper/landlock.hpp"
#include "referee/process/keeper/limits.hpp"
#include "referee/process/keeper/process_tree.hpp"
#include "referee/process/keeper/warden.hpp"

namespace arbitro::keeper {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds for_ever{-1};

struct Order {
    Request request;
    std::vector<int> descriptors;
    std::vector<char*> strings;
};

/// Sets, for the keeper and so for its programs, what they would otherwise have from the organiser's shell.
void fix_inheritance() {
    for (const Limit& limit : fixed_limits) {
        rlimit present{};
        ::getrlimit(limit.resource, &present);
        const rlimit allowed{std::min(limit.value.rlim_cur, present.rlim_max),
                             std::min(limit.value.rlim_max, present.rlim_max)};
        ::setrlimit(limit.resource, &allowed);
    }
    ::umask(022);
    // Whoever turns off the randomising of addresses does so on purpose: ThreadSanitizer may need it.
    ::personality(PER_LINUX | (::personality(0xFFFFFFFF) & ADDR_NO_RANDOMIZE));
    // With huge pages, the memory that a program uses would depend on the machine's settings.
    ::prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
}

/// In the child of vfork. Returns only if it fails.
void become_program(const Order& order, char* const* arguments, char* const* environment,
                    const std::optional<Ruleset>& rules) {
    ::setsid();
    ::setpgid(0, 0);  // The sandbox has no sessions.
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigset_t none;
    sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    int target = 0;
    for (const int source : order.descriptors) ::dup2(source, target++);
    if (::chdir(order.strings[0]) == 0 && (!rules || rules->enter()))
        ::execve(order.strings[1], arguments, environment);
}

class Keeper {
public:
    explicit Keeper(const Scratch* scratch) : scratch_(scratch), warden_(scratch) {
        fix_inheritance();
        ::prctl(PR_SET_CHILD_SUBREAPER, 1);
        ::fcntl(socket_fd, F_SETFD, FD_CLOEXEC);
        sigset_t signals;
        sigemptyset(&signals);
        for (const int signal : {SIGCHLD, SIGTERM, SIGINT, SIGHUP}) sigaddset(&signals, signal);
        ::sigprocmask(SIG_BLOCK, &signals, nullptr);
        signals_ = ::signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
        dismissed_ = signals_ < 0;
    }

    // A keeper that is told to stop reports nothing, so that a machine shutting down is not taken for a bot's crash.
    void run() {
        while (!dismissed_) {
            const std::optional<Order> order = wait(for_ever);
            if (!order || order->request.kind != Request::start) continue;
            Report report = keep(*order);
            end_everything();
            report.left_traces = scratch_ != nullptr && !scratch_->untouched();
            if (!dismissed_) ::send(socket_fd, &report, sizeof report, MSG_NOSIGNAL);
        }
    }

    void end_everything() {
        // To pid 1, "everything" is the rest of its sandbox.
        if (program_ > 0) ::kill(has_own_pids(scratch_) ? -1 : -program_, SIGKILL);
        program_ = 0;
        for (int round = 0; collect_orphans(); ++round) {
            // Those in the group are dying already; the search is for any that left it.
            if (round > 2) {
                for (const ProcessInfo& process : descendants_of(::getpid())) {
                    const pid_t group = ::getpgid(process.pid);  // It may have forked since.
                    ::kill(group > 1 && group != ::getpgid(0) ? -group : process.pid, SIGKILL);
                }
            }
            pollfd watch{signals_, POLLIN, 0};
            ::poll(&watch, 1, 5);
            read_signals();
        }
        read_signals();
    }

private:
    Report keep(const Order& order) {
        warden_.begin(order.request.max_memory);
        if (const int error = start(order)) return {Report::not_executed, error};
        warden_.started(program_);
        auto deadline = Steady::time_point::max();
        while (!dismissed_ && Steady::now() < deadline) {
            const auto left = std::chrono::ceil<milliseconds>(std::min(warden_.next_look(), deadline) - Steady::now());
            if (const auto next = wait(std::max(left, milliseconds(0)))) {
                deadline = std::min(deadline, Steady::now() + milliseconds(next->request.grace_ms));
            }
            if (const std::optional<Report> exit = find_exit()) return *exit;
            if (Steady::now() < warden_.next_look()) continue;
            if (const std::optional<Report> excess = warden_.look()) return *excess;
        }
        return {Report::signalled, SIGKILL};
    }

    /// Returns an errno, or 0.
    int start(const Order& order) {
        const auto first_variable = order.strings.begin() + 2 + order.request.arguments;
        std::vector<char*> arguments(order.strings.begin() + 2, first_variable);
        std::vector<char*> environment(first_variable, order.strings.end());
        arguments.push_back(nullptr);
        environment.push_back(nullptr);

        std::optional<Ruleset> rules;
        if (scratch_ != nullptr && scratch_->brief().landlock != 0) rules.emplace(scratch_->brief(), order.descriptors);

        cpu_set_t core;
        CPU_ZERO(&core);
        CPU_SET(order.request.core, &core);
        ::sched_setaffinity(::getpid(), sizeof core, &core);

        // posix_spawn cannot tie a child's life to its parent's. With no signal handler here, the child
        // disturbs nothing. NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
        volatile int error = 0;
        const pid_t child = ::vfork();
        if (child == 0) {
            become_program(order, arguments.data(), environment.data(), rules);
            error = errno;
            ::_exit(127);
        }
        // NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
        if (child < 0) error = errno;
        program_ = child;
        for (const int fd : order.descriptors) ::close(fd);
        return error;
    }

    // The program stays a zombie until end_everything(), which keeps its group's number from being given out again.
    std::optional<Report> find_exit() const {
        siginfo_t child{};
        rusage usage{};
        while (::syscall(SYS_waitid, P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT, &usage) == 0 && child.si_pid != 0) {
            if (child.si_pid == program_) {
                return warden_.explain(
                    {child.si_code == CLD_EXITED ? Report::exited : Report::signalled, child.si_status},
                    usage.ru_maxrss * 1024);
            }
            ::waitpid(child.si_pid, nullptr, 0);
            child.si_pid = 0;
        }
        return std::nullopt;
    }

    /// False once no child is left.
    static bool collect_orphans() {
        pid_t child = 0;
        while ((child = ::waitpid(-1, nullptr, WNOHANG)) > 0) {
        }
        return child == 0;
    }

    std::optional<Order> wait(milliseconds limit) {
        std::array<pollfd, 2> watch{{{socket_fd, POLLIN, 0}, {signals_, POLLIN, 0}}};
        if (::poll(watch.data(), watch.size(), static_cast<int>(limit.count())) <= 0) return std::nullopt;
        if (watch[1].revents != 0) read_signals();
        return watch[0].revents != 0 ? receive() : std::nullopt;
    }

    void read_signals() {
        signalfd_siginfo signal{};
        while (::read(signals_, &signal, sizeof signal) > 0) {
            // Only a sender outside the sandbox has no pid in it, and SI_USER cannot be forged.
            const bool from_outside = signal.ssi_code == SI_USER && signal.ssi_pid == 0;
            dismissed_ |= signal.ssi_signo != SIGCHLD && (!has_own_pids(scratch_) || from_outside);
        }
    }

    std::optional<Order> receive() {
        static std::array<char, max_request> packet;
        alignas(cmsghdr) std::array<char, CMSG_SPACE(stream_count * sizeof(int))> control{};
        iovec data{packet.data(), packet.size()};
        msghdr message{
            .msg_iov = &data, .msg_iovlen = 1, .msg_control = control.data(), .msg_controllen = control.size()};
        const ssize_t size = ::recvmsg(socket_fd, &message, MSG_CMSG_CLOEXEC);
        if (size < static_cast<ssize_t>(sizeof(Request)) || (message.msg_flags & (MSG_TRUNC | MSG_CTRUNC)) != 0) {
            dismissed_ = true;
            return std::nullopt;
        }
        Order order;
        std::memcpy(&order.request, packet.data(), sizeof(Request));
        if (const cmsghdr* rights = CMSG_FIRSTHDR(&message)) {
            order.descriptors.resize((rights->cmsg_len - CMSG_LEN(0)) / sizeof(int));
            std::memcpy(order.descriptors.data(), CMSG_DATA(rights), order.descriptors.size() * sizeof(int));
        }
        for (char* at = &packet[sizeof(Request)]; at < packet.data() + size; at += std::strlen(at) + 1) {
            order.strings.push_back(at);
        }
        return order;
    }

    const Scratch* scratch_;
    Warden warden_;
    int signals_ = -1;
    pid_t program_ = 0;
    bool dismissed_ = false;
};

}  // namespace

bool has_referee() {
    int type = 0;
    socklen_t size = sizeof type;
    return ::getsockopt(socket_fd, SOL_SOCKET, SO_TYPE, &type, &size) == 0 && type == SOCK_SEQPACKET;
}

void serve(const Scratch* scratch) {
    Keeper(scratch).run();
}

}  // namespace arbitro::keeper
