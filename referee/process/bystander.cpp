#include "referee/process/bystander.hpp"

#include <algorithm>
#include <csignal>
#include <utility>

namespace arbitro {

void Bystander::restrain(pid_t keeper, Usage& mover, Duration now) {
    const std::vector<ProcessInfo> processes = descendants_of(keeper);
    const Duration cpu = cpu_time_under(keeper, processes);
    const Duration used = cpu - std::exchange(cpu_, cpu);
    const bool runnable = any_runnable(processes);
    mover.waited = std::max(mover.waited, used);
    mover.never_slept |= runnable;

    const bool busy = std::exchange(watched_, true) && used > Milliseconds(1);
    if (!busy && !runnable) return;
    if (!stopped_since_) stopped_since_ = now;
    for (const ProcessInfo& process : processes) {
        if (process.stopped || ::kill(process.pid, SIGSTOP) != 0) continue;
        if (std::ranges::count(stopped_, process.pid) == 0) stopped_.push_back(process.pid);
    }
}

std::optional<Duration> Bystander::release() {
    watched_ = false;
    // Children first, so that no parent finds one stopped.
    for (; !stopped_.empty(); stopped_.pop_back()) ::kill(stopped_.back(), SIGCONT);
    return std::exchange(stopped_since_, std::nullopt);
}

}  // namespace arbitro
