#pragma once

// What every sandbox has of its own, whatever it shows of the machine.

#include "referee/process/sandbox/view.hpp"

namespace arbitro {

/// The size of /tmp, and of /dev/shm.
std::int64_t scratch_bytes_for(const Invocation& program);

/// /proc, /dev, /tmp, and the files that keeper::SandboxFd names. Without `sized`, the keeper alone bounds the folders.
View own_mounts_for(const Invocation& program, bool sized);

}  // namespace arbitro
