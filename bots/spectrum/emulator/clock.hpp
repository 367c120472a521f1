#pragma once

#include <chrono>
#include <cstdint>

namespace arbitro::zx {

/// Emulated time, in cycles of the 3.5 MHz processor.
using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 3'500'000>>;

/// From one interrupt to the next: about a fiftieth of a second.
inline constexpr Ticks frame_time{69'888};

}  // namespace arbitro::zx
