#pragma once

// What /proc says of a process's descendants. Those that end while it is being read are left out.

#include <sys/types.h>

#include <cstdint>
#include <vector>

namespace arbitro {

struct ProcessInfo {
    pid_t pid = 0;
    pid_t parent = 0;
    int threads = 0;
    bool stopped = false;
    std::int64_t resident_bytes = 0;
    std::int64_t collected_cpu_ns = 0;  ///< Of the children that it has waited for.
    std::int64_t collected_faults = 0;  ///< Likewise. It rises with every child waited for.
};

struct ThreadInfo {
    pid_t tid = 0;
    bool runnable = false;
    std::int64_t cpu_ns = 0;
    std::int64_t waited_ns = 0;  ///< Runnable, but without a CPU. A wait is counted only when it ends.
    std::int64_t sleeps = 0;     ///< How often it has given up the CPU of its own accord.
};

/// Throws std::system_error if the machine is too short of descriptors or memory to tell.
std::vector<ProcessInfo> descendants_of(pid_t root);
/// With a pid of 0 if it is gone.
ProcessInfo process_info(pid_t pid);
std::vector<ThreadInfo> threads_of(pid_t pid);
/// Memory that no file backs, with shared pages divided among their users; -1 if it cannot be read.
std::int64_t private_bytes_of(pid_t pid);
/// The number last given to a process or a thread in this namespace.
pid_t newest_pid();
/// Processes and threads.
int tasks_on_machine();
/// Whether the kernel counts the time that a thread waits for a CPU.
bool waits_are_counted();
/// How often the kernel has killed a process for want of memory.
std::int64_t out_of_memory_kills();

}  // namespace arbitro
