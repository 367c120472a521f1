#pragma once

// What the referee's control group, as a container's or a Slurm job's, says of it.

#include <cstdint>
#include <optional>

namespace arbitro {

/// How many cores' worth of time it may use, if there is a quota.
std::optional<double> cpu_quota();
/// How many of its processes the kernel has killed for want of memory, if that is told.
std::optional<std::int64_t> out_of_memory_kills_in_group();

}  // namespace arbitro
