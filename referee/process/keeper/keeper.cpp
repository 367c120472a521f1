// arbitro-keeper: see channel.hpp.

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <optional>
#include <vector>

#include "referee/process/keeper/channel.hpp"
#include "referee/process/keeper/process_tree.hpp"

namespace arbitro::keeper {
namespace {

using Steady = std::chrono::steady_clock;
using std::chrono::milliseconds;

constexpr milliseconds inspection_interval{200};
constexpr milliseconds for_ever{-1};

struct Order {
    Request request;
    std::vector<int> descriptors;
    std::vector<char*> strings;
};

/// In the child of vfork. Returns only if it fails.
void become_program(const Order& order, char* const* arguments, char* const* environment) {
    ::setsid();
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigset_t none;
    sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    // The keeper holds every number below max_descriptors, so no source is overwritten before it is copied.
    int target = 0;
    for (const int source : order.descriptors) ::dup2(source, target++);
    const auto data = static_cast<rlim_t>(order.request.max_data_each);
    const rlimit data_limit{data, data};
    const rlimit no_core{0, 0};
    if (data != 0) ::setrlimit(RLIMIT_DATA, &data_limit);
    ::setrlimit(RLIMIT_CORE, &no_core);
    if (::chdir(order.strings[0]) == 0) ::execve(order.strings[1], arguments, environment);
}

class Keeper {
public:
    Keeper() {
        ::prctl(PR_SET_CHILD_SUBREAPER, 1);
        ::fcntl(socket_fd, F_SETFD, FD_CLOEXEC);
        sigset_t signals;
        sigemptyset(&signals);
        for (const int signal : {SIGCHLD, SIGTERM, SIGINT, SIGHUP}) sigaddset(&signals, signal);
        ::sigprocmask(SIG_BLOCK, &signals, nullptr);
        signals_ = ::signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
        dismissed_ = signals_ < 0;
        for (int fd = signals_; fd >= 0 && fd < max_descriptors;) fd = ::fcntl(1, F_DUPFD_CLOEXEC, 0);
    }

    // A keeper that is told to stop reports nothing, so that a machine shutting down is not taken for a bot's crash.
    void run() {
        while (!dismissed_) {
            const std::optional<Order> order = wait(for_ever);
            if (!order || order->request.kind != Request::start) continue;
            const Report report = keep(*order);
            end_everything();
            if (!dismissed_) ::send(socket_fd, &report, sizeof report, MSG_NOSIGNAL);
        }
    }

    void end_everything() {
        if (program_ > 0) ::kill(-program_, SIGKILL);
        program_ = 0;
        for (int round = 0; collect_orphans(); ++round) {
            // Those in the group are dying already; the search is for any that left it.
            if (round > 2) {
                for (const ProcessInfo& process : descendants_of(::getpid())) ::kill(process.pid, SIGKILL);
            }
            pollfd watch{signals_, POLLIN, 0};
            ::poll(&watch, 1, 5);
            read_signals();
        }
        read_signals();
    }

private:
    Report keep(const Order& order) {
        if (const int error = start(order)) return {Report::not_executed, error};
        auto inspection = Steady::now() + inspection_interval;
        auto deadline = Steady::time_point::max();
        while (!dismissed_ && Steady::now() < deadline) {
            const auto left = std::chrono::ceil<milliseconds>(std::min(inspection, deadline) - Steady::now());
            if (const auto next = wait(std::max(left, milliseconds(0)))) {
                deadline = std::min(deadline, Steady::now() + milliseconds(next->request.grace_ms));
            }
            if (const std::optional<Report> exit = find_exit()) return *exit;
            if (Steady::now() < inspection) continue;
            if (const std::optional<Report> excess = inspect(order.request)) return *excess;
            inspection = Steady::now() + inspection_interval;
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

        // posix_spawn cannot set limits. With one thread and no signal handler here, the child disturbs nothing.
        // NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
        volatile int error = 0;
        const pid_t child = ::vfork();
        if (child == 0) {
            become_program(order, arguments.data(), environment.data());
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
        while (::waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) == 0 && child.si_pid != 0) {
            if (child.si_pid == program_) {
                return Report{child.si_code == CLD_EXITED ? Report::exited : Report::signalled, child.si_status};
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

    static std::optional<Report> inspect(const Request& limits) {
        const std::vector<ProcessInfo> processes = descendants_of(::getpid());
        int tasks = 0;
        std::int64_t resident = 0;
        for (const ProcessInfo& process : processes) {
            tasks += process.threads;
            resident += process.resident_bytes;
        }
        if (tasks > limits.max_tasks) return Report{Report::over_tasks};
        if (resident <= limits.max_memory) return std::nullopt;
        // The resident size counts libraries, and shared pages once for each user. The true size is dearer to read.
        std::int64_t used = 0;
        for (const ProcessInfo& process : processes) {
            const std::int64_t bytes = private_bytes_of(process.pid);
            used += bytes < 0 ? process.resident_bytes : bytes;
        }
        if (used > limits.max_memory) return Report{Report::over_memory};
        return std::nullopt;
    }

    std::optional<Order> wait(milliseconds limit) {
        std::array<pollfd, 2> watch{{{socket_fd, POLLIN, 0}, {signals_, POLLIN, 0}}};
        if (::poll(watch.data(), watch.size(), static_cast<int>(limit.count())) <= 0) return std::nullopt;
        if (watch[1].revents != 0) read_signals();
        return watch[0].revents != 0 ? receive() : std::nullopt;
    }

    void read_signals() {
        signalfd_siginfo signal{};
        while (::read(signals_, &signal, sizeof signal) > 0) dismissed_ |= signal.ssi_signo != SIGCHLD;
    }

    std::optional<Order> receive() {
        static std::array<char, max_request> packet;
        alignas(cmsghdr) std::array<char, CMSG_SPACE(max_descriptors * sizeof(int))> control{};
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

    int signals_ = -1;
    pid_t program_ = 0;
    bool dismissed_ = false;
};

}  // namespace
}  // namespace arbitro::keeper

int main() try {
    int type = 0;
    socklen_t size = sizeof type;
    if (::getsockopt(arbitro::keeper::socket_fd, SOL_SOCKET, SO_TYPE, &type, &size) != 0) {
        std::fputs("arbitro-keeper is a part of arbitro, which starts it when it needs it.\n", stderr);
        return 2;
    }
    arbitro::keeper::Keeper().run();
    return 0;
} catch (const std::exception&) {
    return 3;  // The program dies with its keeper, and the referee reports the loss.
}
