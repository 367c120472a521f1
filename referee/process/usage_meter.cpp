#include "referee/process/usage_meter.hpp"

#include <algorithm>
#include <ctime>
#include <numeric>

namespace arbitro {
namespace {

/// Threads that have ended included.
Duration cpu_time_of(pid_t pid) {
    clockid_t clock{};
    timespec time{};
    if (::clock_getcpuclockid(pid, &clock) != 0 || ::clock_gettime(clock, &time) != 0) return {};
    return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

}  // namespace

// Threads that wake in a crowd wait for one another, each for as long as all of them run, so the plain sum would excuse
// a sleep many times as long. Two may well have taken turns, like a shell and its command.
Duration excusable_wait(const std::vector<Duration>& waits, Duration cpu) {
    if (waits.empty()) return {};
    const Duration of_own_making = std::max<std::int64_t>(std::ssize(waits) - 2, 0) * cpu;
    return std::max(std::ranges::max(waits), std::reduce(waits.begin(), waits.end()) - of_own_making);
}

Usage UsageMeter::read(pid_t keeper) {
    Usage usage;
    // The keeper waits for the orphans, and so has their CPU time.
    Duration total_cpu{process_info(keeper).collected_cpu_ns};
    std::map<pid_t, ProcessInfo> processes;
    std::map<pid_t, ThreadInfo> threads;
    std::vector<Duration> waits;
    for (const ProcessInfo& process : descendants_of(keeper)) {
        processes[process.pid] = process;
        total_cpu += cpu_time_of(process.pid) + Duration(process.collected_cpu_ns);
        for (const ThreadInfo& thread : threads_of(process.pid)) {
            const ThreadInfo& before = threads_[thread.tid];
            threads[thread.tid] = thread;
            if (thread.waited_ns > before.waited_ns) waits.emplace_back(thread.waited_ns - before.waited_ns);
            usage.runnable |= thread.runnable;
            usage.never_slept |= thread.runnable && before.runnable && thread.sleeps == before.sleeps;
            usage.starved |= thread.runnable && thread.cpu_ns == before.cpu_ns;
        }
    }
    for (const auto& [pid, process] : processes_) {
        const auto parent = processes.find(process.parent);
        if (processes.contains(pid) || parent == processes.end()) continue;
        const auto parent_before = processes_.find(process.parent);
        usage.untraceable |= parent_before != processes_.end() &&
                             parent->second.collected_faults == parent_before->second.collected_faults;
    }
    usage.cpu = std::max(total_cpu - total_cpu_, Duration::zero());
    usage.waited = excusable_wait(waits, usage.cpu);
    total_cpu_ = total_cpu;
    processes_ = std::move(processes);
    threads_ = std::move(threads);
    return usage;
}

}  // namespace arbitro
