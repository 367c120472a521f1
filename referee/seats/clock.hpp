#pragma once

#include "protocol/units.hpp"

namespace arbitro {

/// Time, and waiting. Tests put in one that runs faster.
class Clock {
public:
    virtual ~Clock() = default;

    virtual Duration now() = 0;
    /// True as soon as the descriptor can be read; false after `limit`, or sooner. Throws Interrupted.
    virtual bool wait_readable(int fd, Duration limit) = 0;
};

/// The time for which the referee has been awake: it stands still while the referee is stopped, frozen or suspended.
/// It tells by a gap between two readings, so something must read it every `heartbeat`; the supervisor does.
Clock& awake_clock();

inline constexpr Milliseconds heartbeat{25};

}  // namespace arbitro
