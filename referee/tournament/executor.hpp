#pragma once

#include <optional>

#include "referee/tournament/unit.hpp"

namespace arbitro {

/// The runner, as an executor sees it. Every call is made on the runner's own thread.
class Workload {
public:
    virtual ~Workload() = default;

    /// The next unit of the phase, or nothing once all have been handed out.
    virtual std::optional<Unit> next() = 0;
    /// What has been played of a unit, finished or not. One that is delivered twice counts once.
    virtual void deliver(const UnitRecord& record) = 0;
    /// To be called every `tick_interval` or so: commits, publishes and shows progress. Throws Interrupted.
    virtual void tick() = 0;

    static constexpr Milliseconds tick_interval{100};
};

/// Plays units of work, somewhere.
class Executor {
public:
    virtual ~Executor() = default;

    /// Returns when every unit has been delivered finished. If it throws, it has first delivered what it could and
    /// stopped all play.
    virtual void play(Workload& workload) = 0;
    /// After the last phase: waits for the bots to leave, and completes their logs.
    virtual void finish() {}
};

}  // namespace arbitro
