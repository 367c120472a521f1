#pragma once

// What every sandbox has of its own, whatever it shows of the machine.

#include "referee/process/sandbox/view.hpp"

namespace arbitro {

/// The size of /tmp.
std::int64_t scratch_bytes_for(const Program& program);
/// The size of /dev/shm.
inline constexpr std::int64_t shared_memory_bytes = 1 << 20;

/// /proc, /dev, /tmp, and the files that keeper::SandboxFd names. Without `sized`, the keeper alone bounds the folders.
View furniture_for(const Program& program, bool sized);

}  // namespace arbitro
