#pragma once

#include <sys/types.h>

#include <map>
#include <vector>

#include "base/units.hpp"
#include "referee/process/keeper/process_tree.hpp"

namespace arbitro {

/// What a program's processes did between two readings.
struct Usage {
    Duration cpu{};
    Duration waited{};  ///< For a CPU, as excusable_wait() counts it.
    bool runnable = false;
    /// A thread wants a CPU and has had none since the last reading: a wait that the kernel has yet to count.
    bool starved = false;
    /// A process ended without being waited for, so its CPU time is nowhere to be read.
    bool untraceable = false;
    /// A thread was runnable throughout, so whatever it did not get, even from a hypervisor, was kept from it.
    bool never_slept = false;
    /// A process or a thread has ended, and its last waits are nowhere to be read.
    bool waits_lost = false;
};

/// The sum of the waits of a program's threads, less what they may have waited for one another while using `cpu`.
Duration excusable_wait(const std::vector<Duration>& waits, Duration cpu);

/// All the CPU time of a keeper's programs so far, given its descendants.
Duration cpu_time_under(pid_t keeper, const std::vector<ProcessInfo>& processes);
bool any_runnable(const std::vector<ProcessInfo>& processes);

/// Measures the descendants of a keeper.
class UsageMeter {
public:
    Usage read(pid_t keeper);

private:
    std::map<pid_t, ProcessInfo> processes_;
    std::map<pid_t, ThreadInfo> threads_;
    Duration total_cpu_{};
    std::int64_t collected_faults_ = 0;
};

}  // namespace arbitro
