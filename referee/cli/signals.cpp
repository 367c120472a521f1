#include "referee/cli/signals.hpp"

#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <thread>

namespace arbitro {
namespace {

constexpr std::chrono::steady_clock::time_point never{};

std::atomic<std::chrono::steady_clock::time_point> first_signal{never};
std::atomic<int> signal_caught{0};
sem_t signal_came;
const std::stop_source stop_at_signal;

void on_stop_signal(int signal) {
    const int saved = errno;
    const auto now = std::chrono::steady_clock::now();
    auto first = never;
    // `timeout` and its like signal both the process and its group, which is not a second request.
    if (!first_signal.compare_exchange_strong(first, now) && now - first > std::chrono::milliseconds(500)) {
        ::_exit(128 + signal);
    }
    signal_caught = signal;
    ::sem_post(&signal_came);
    errno = saved;
}

}  // namespace

std::stop_token signal_stop() {
    return stop_at_signal.get_token();
}

// A stop runs callbacks, which a signal handler may not, so a thread requests it.
void catch_signals() {
    static bool catching = false;
    if (std::exchange(catching, true)) return;
    ::sem_init(&signal_came, 0, 0);
    std::thread([stop = stop_at_signal] {
        while (::sem_wait(&signal_came) != 0) {
        }
        stop.request_stop();
    }).detach();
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

}  // namespace arbitro
