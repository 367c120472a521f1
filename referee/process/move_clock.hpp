#pragma once

#include <functional>

#include "referee/process/clock.hpp"
#include "referee/process/usage_meter.hpp"

namespace arbitro {

/// The clock of one move. It goes in slices, and after each charges only what was the bot's own doing.
/// A move that ends within the first slice costs no measuring at all.
class MoveClock {
public:
    MoveClock(Clock& clock, std::function<Usage()> measure) : clock_(clock), measure_(std::move(measure)) {}

    void start(Duration limit);
    /// Starts the same limit again.
    void restart() { start(limit_); }
    /// The program has been held still from `since` until now.
    void excuse_since(Duration since);
    /// Waits until the descriptor can be read. False once the time is used up and there is nothing to read.
    bool wait_readable(int fd);
    /// Stops the clock of a move that counts towards a budget, where the waits in the last slice of each would add up.
    void settle_move();
    Duration charged() const;
    /// For a reader that has no limit on bytes, since a flood can always be read.
    bool used_up() const { return charged_ >= limit_; }

private:
    void settle_slice(Duration now, bool answered);

    Clock& clock_;
    std::function<Usage()> measure_;
    Duration limit_{};
    Duration charged_{};  ///< As far as slice_start_.
    Duration slice_start_{};
    Duration slice_{};
    Duration in_doubt_{};
    bool first_slice_ = true;
};

}  // namespace arbitro
