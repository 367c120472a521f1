#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>

#include "referee/process/keeper/channel.hpp"
#include "referee/process/keeper/scratch.hpp"

namespace arbitro::keeper {

using Steady = std::chrono::steady_clock;

/// Holds a keeper's programs to their limits, and says which limit a failed one met.
class Warden {
public:
    /// `scratch` is null outside a sandbox.
    explicit Warden(const Scratch* scratch) : scratch_(scratch) {}

    /// Before a program is started.
    void begin(std::int64_t max_memory);
    void started(pid_t program);
    Steady::time_point next_look() const { return next_look_; }
    /// The limit that it is over, if any.
    std::optional<Report> look();
    /// For a program that ended by itself, having held `peak_bytes` at most.
    Report explain(Report exit, std::int64_t peak_bytes) const;

private:
    void plan_look(std::int64_t used, int births, Steady::duration cost);
    void count_kills();
    /// Whether it has started enough tasks since the last look to reach `refused_tasks`.
    bool may_have_been_refused() const;

    const Scratch* scratch_;
    pid_t program_ = 0;
    std::int64_t max_memory_ = 0;
    Steady::time_point next_look_;
    /// At the last look.
    int tasks_ = 0;
    pid_t newest_pid_ = 0;
    Steady::time_point last_look_;
    /// The latest look at which it may have been refused a task.
    struct {
        pid_t last_pid = 0;
        Steady::time_point seen;
    } surge_;
    /// The kernel's out-of-memory kills: those that the program has outlived, and the latest count.
    std::int64_t kills_outlived_ = 0;
    std::int64_t kills_ = 0;
    Steady::time_point kills_counted_;
};

}  // namespace arbitro::keeper
