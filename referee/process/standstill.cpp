#include "referee/process/standstill.hpp"

#include <algorithm>
#include <csignal>

namespace arbitro {

bool Standstill::stop(const std::vector<ProcessInfo>& processes) {
    const std::size_t before = stopped_.size();
    for (const ProcessInfo& process : processes) {
        if (process.stopped || ::kill(process.pid, SIGSTOP) != 0) continue;
        if (std::ranges::count(stopped_, process.pid) == 0) stopped_.push_back(process.pid);
    }
    return stopped_.size() > before;
}

// Children first, so that no parent finds one stopped.
void Standstill::release() {
    for (; !stopped_.empty(); stopped_.pop_back()) ::kill(stopped_.back(), SIGCONT);
}

}  // namespace arbitro
