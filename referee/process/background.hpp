#pragma once

// The one background thread, which empties the bots' logs and notices when the referee has been suspended.

#include <functional>

#include "base/units.hpp"

namespace arbitro {

inline constexpr Milliseconds heartbeat{25};

/// The time for which the referee has been awake: it stands still while the referee is stopped, frozen or suspended.
/// The thread reads it every `heartbeat`, so a longer gap between two readings tells of that.
Duration awake_time();

/// Calls `on_readable` on that thread each time that the descriptor can be read, until it returns false.
void watch_descriptor(int fd, std::function<bool()> on_readable);

}  // namespace arbitro
