#include "referee/seats/interruption.hpp"

#include <sys/eventfd.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>

#include "results/files.hpp"

namespace arbitro {
namespace {

constexpr std::chrono::steady_clock::time_point never{};

std::atomic<std::chrono::steady_clock::time_point> first_signal{never};
std::atomic<int> signal_caught{0};
std::atomic<bool> stopping{false};

void on_stop_signal(int signal) {
    const int saved = errno;
    const auto now = std::chrono::steady_clock::now();
    auto first = never;
    // `timeout` and its like signal both the process and its group, which is not a second request.
    if (!first_signal.compare_exchange_strong(first, now) && now - first > std::chrono::milliseconds(500)) {
        ::_exit(128 + signal);
    }
    signal_caught = signal;
    request_stop();
    errno = saved;
}

}  // namespace

int stop_fd() {
    static const int fd = [] {
        const int made = ::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
        if (made < 0) fail_system("make a descriptor");
        return made;
    }();
    return fd;
}

void catch_signals() {
    stop_fd();
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action {};
        ::sigaction(signal, nullptr, &action);
        if (signal == SIGHUP && action.sa_handler == SIG_IGN) continue;  // Under nohup.
        action.sa_handler = on_stop_signal;
        action.sa_flags = 0;
        ::sigaction(signal, &action, nullptr);
    }
}

int caught_signal() {
    return signal_caught;
}

void request_stop() {
    stopping = true;
    ::eventfd_write(stop_fd(), 1);
}

void clear_stop() {
    eventfd_t count = 0;
    stopping = false;
    ::eventfd_read(stop_fd(), &count);
    if (signal_caught != 0) request_stop();
}

bool stop_requested() {
    return stopping;
}

void throw_if_stopped() {
    if (stopping) throw Interrupted();
}

}  // namespace arbitro
