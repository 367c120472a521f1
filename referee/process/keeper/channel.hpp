#pragma once

// What the referee and its keepers say to each other.
//
//   arbitro ── arbitro-keeper ── the bot ── whatever it starts                        without the sandbox
//          └── arbitro-keeper ── bwrap ── bwrap (pid 1) ── arbitro-shim, then the bot      with it
//
// A keeper runs one program at a time and adopts every orphan below it, so no daemon slips away. It has a session of
// its own and ends everything when its socket closes, which happens even if the referee is killed.

#include <cstdint>

namespace arbitro::keeper {

/// A SOCK_SEQPACKET socket, in the keeper.
inline constexpr int socket_fd = 0;
inline constexpr int max_descriptors = 8;
inline constexpr std::size_t max_request = 200'000;

struct Request {
    /// `start` is followed, in the same packet, by NUL-terminated strings: the directory, the executable, the
    /// arguments, the environment. The descriptors that come with it become the program's 0, 1, 2…
    enum Kind : std::int32_t { start, end } kind = start;
    std::int32_t arguments = 0;
    std::int32_t grace_ms = 0;       ///< For `end`: how long the program has to leave by itself.
    std::int32_t max_tasks = 0;      ///< Processes and threads.
    std::int64_t max_memory = 0;     ///< For all its processes together.
    std::int64_t max_data_each = 0;  ///< RLIMIT_DATA, or 0.
};

/// Sent once for each `start`, when the program and all its descendants are gone.
struct Report {
    enum Kind : std::int32_t { exited, signalled, not_executed, over_memory, over_tasks } kind = exited;
    std::int32_t value = 0;  ///< The status, the signal or the errno.
};

/// Descriptors that the shim inherits through bubblewrap, which keeps 0 to 2 open in its own processes.
enum ShimFd : int { shim_input = 3, shim_output, shim_status, bwrap_arguments, bwrap_seccomp };

/// On its status pipe the shim writes `ready` once the sandbox stands, and then an errno if the bot cannot be executed.
inline constexpr std::int32_t ready = 0;

}  // namespace arbitro::keeper
