#include "referee/process/bystander.hpp"

#include <algorithm>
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
    standstill_.stop(processes);
}

std::optional<Duration> Bystander::release() {
    watched_ = false;
    standstill_.release();
    return std::exchange(stopped_since_, std::nullopt);
}

}  // namespace arbitro
