#pragma once

// What the referee and its keepers say to each other.
//
//   arbitro ── arbitro-keeper ── the bot ── whatever it starts        without the sandbox
//          ├── bwrap ── arbitro-shim (pid 1) ── the bot               under bubblewrap: the same keeper, inside
//          └── arbitro-shim ── the bot                                under Landlock, which confines the bot alone
//
// A keeper runs one program at a time and adopts every orphan below it, so no daemon slips away. It is outside the
// referee's session and ends everything when its socket closes, which happens even if the referee is killed.

#include <cstddef>
#include <cstdint>

namespace arbitro::keeper {

/// A SOCK_SEQPACKET socket, in the keeper. One in a sandbox first sends a byte on it, to say that the sandbox stands.
inline constexpr int socket_fd = 0;
/// A program's input, output and log.
inline constexpr int stream_count = 3;
inline constexpr std::size_t max_request = 200'000;

/// What else a sandbox is started with: its Brief, and for bubblewrap the machine's /dev/pts and the files that it
/// reads.
enum SandboxFd : int { brief_fd = 3, terminals_fd, options_fd, passwd_fd, group_fd, cores_fd };

struct Request {
    /// `start` is followed, in the same packet, by NUL-terminated strings: the directory, the executable, the
    /// arguments, the environment. The program's streams come with it.
    enum Kind : std::int32_t { start, end } kind = start;
    std::int32_t arguments = 0;
    std::int32_t grace_ms = 0;  ///< For `end`: how long the program has to leave by itself.
    std::int32_t core = 0;
    std::int64_t max_memory = 0;  ///< For all its processes together.
};

/// Sent once for each `start`, when the program and all its descendants are gone.
struct Report {
    enum Kind : std::int32_t { exited, signalled, not_executed, over_memory, over_tasks, over_scratch } kind = exited;
    std::int32_t value = 0;  ///< The status, the signal or the errno.
    /// What may explain a failure.
    enum Sign : std::int32_t { none, deep_stack, full_scratch, out_of_memory_kill } sign = none;
    /// It left a trace in the sandbox, which no other program may therefore use.
    std::int32_t left_traces = 0;
};

}  // namespace arbitro::keeper
