#pragma once

#include <sys/types.h>

#include "base/context.hpp"
#include "referee/process/background.hpp"

namespace arbitro {

/// Time, and waiting. Tests put in one that runs faster.
class Clock {
public:
    virtual ~Clock() = default;

    virtual Duration now() = 0;
    /// True as soon as the descriptor can be read; false after `limit`, or sooner. Throws Interrupted.
    virtual bool wait_readable(int fd, Duration limit) = 0;
};

/// The real one: awake_time(), with waits that a stop cuts short.
class AwakeClock final : public Clock {
public:
    explicit AwakeClock(const std::stop_token& stop) : stop_(stop), stopped_(stop) {}

    Duration now() override { return awake_time(); }
    bool wait_readable(int fd, Duration limit) override;

private:
    std::stop_token stop_;
    StopDescriptor stopped_;
};

}  // namespace arbitro
