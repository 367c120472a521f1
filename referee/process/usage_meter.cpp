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

Duration cpu_time_under(pid_t keeper, const std::vector<ProcessInfo>& processes) {
    // The keeper waits for the orphans, and so has their CPU time.
    Duration total{process_info(keeper).collected_cpu_ns};
    for (const ProcessInfo& process : processes) total += cpu_time_of(process.pid) + Duration(process.collected_cpu_ns);
    return total;
}

bool any_runnable(const std::vector<ProcessInfo>& processes) {
    return std::ranges::any_of(processes, [](const ProcessInfo& process) {
        return std::ranges::any_of(threads_of(process.pid), &ThreadInfo::runnable);
    });
}

Usage UsageMeter::read(pid_t keeper) {
    Usage usage;
    const std::vector<ProcessInfo> descendants = descendants_of(keeper);
    // The program has yet to be started, by a keeper that is waiting for a CPU.
    if (descendants.empty()) usage.never_slept = any_runnable({{.pid = keeper}});
    const Duration total_cpu = cpu_time_under(keeper, descendants);
    Duration cpu_of_threads{};
    std::int64_t collected_faults = 0;
    std::map<pid_t, ProcessInfo> processes;
    std::map<pid_t, ThreadInfo> threads;
    std::vector<Duration> waits;
    for (const ProcessInfo& process : descendants) {
        processes[process.pid] = process;
        collected_faults += process.collected_faults;
        for (const ThreadInfo& thread : threads_of(process.pid)) {
            const ThreadInfo& before = threads_[thread.tid];
            threads[thread.tid] = thread;
            cpu_of_threads += Duration(thread.cpu_ns - before.cpu_ns);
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
    // The first reading holds the CPU time of the keeper's earlier programs.
    usage.waits_lost =
        collected_faults != collected_faults_ || (!processes_.empty() && usage.cpu > cpu_of_threads + Milliseconds(1));
    collected_faults_ = collected_faults;
    total_cpu_ = total_cpu;
    processes_ = std::move(processes);
    threads_ = std::move(threads);
    return usage;
}

}  // namespace arbitro
