#pragma once

// The limits of every program, whatever the organiser's shell has set.

#include <sys/resource.h>

#include <array>

namespace arbitro::keeper {

/// Processes and threads.
inline constexpr int max_tasks = 128;
/// The keeper judges `max_tasks`. In a sandbox the kernel refuses more than this, to hold a bot between two looks.
inline constexpr int refused_tasks = 512;
inline constexpr rlim_t stack_bytes = 64 << 20;

struct Limit {
    int resource;
    char option;  ///< Of the shell's ulimit.
    rlimit value;
};

inline constexpr rlimit unlimited{RLIM_INFINITY, RLIM_INFINITY};
inline constexpr std::array<Limit, 11> fixed_limits{{
    {RLIMIT_STACK, 's', {stack_bytes, RLIM_INFINITY}},
    {RLIMIT_NOFILE, 'n', {1024, 1024}},
    {RLIMIT_MEMLOCK, 'l', {64 << 10, 64 << 10}},
    {RLIMIT_AS, 'v', unlimited},
    {RLIMIT_DATA, 'd', unlimited},
    {RLIMIT_CPU, 't', unlimited},
    {RLIMIT_FSIZE, 'f', unlimited},
    {RLIMIT_CORE, 'c', {0, 0}},
    {RLIMIT_MSGQUEUE, 'q', {0, 0}},
    {RLIMIT_NICE, 'e', {0, 0}},
    {RLIMIT_RTPRIO, 'r', {0, 0}},
}};

}  // namespace arbitro::keeper
