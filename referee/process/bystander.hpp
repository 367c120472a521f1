#pragma once

#include <optional>
#include <vector>

#include "referee/process/standstill.hpp"
#include "referee/process/usage_meter.hpp"

namespace arbitro {

/// A program while another on its core is on move. If the mover's waits cannot all be read, as with a shell's brief
/// commands, it would pay for a bystander's load. So that load is excused, and then stopped until the bystander's turn.
class Bystander {
public:
    /// Amends what the mover did in the slice that ends `now`.
    void restrain(pid_t keeper, Usage& mover, Duration now);
    /// It is spoken or listened to again. Returns since when it was stopped, if it was.
    std::optional<Duration> release();

private:
    Duration cpu_{};
    bool watched_ = false;  ///< cpu_ was read since its own last turn.
    std::optional<Duration> stopped_since_;
    Standstill standstill_;
};

}  // namespace arbitro
