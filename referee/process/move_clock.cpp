#include "referee/process/move_clock.hpp"

#include <algorithm>
#include <utility>

namespace arbitro {
namespace {

constexpr Duration shortest_slice = Milliseconds(2);
constexpr Duration longest_slice = Milliseconds(250);

}  // namespace

void MoveClock::start(Duration limit) {
    limit_ = limit;
    charged_ = in_doubt_ = {};
    first_slice_ = true;
    slice_start_ = clock_.now();
    slice_ = std::clamp<Duration>(limit / 16, shortest_slice, Milliseconds(50));
}

void MoveClock::excuse_since(Duration since) {
    slice_start_ += clock_.now() - std::max(since, slice_start_);
}

void MoveClock::settle_move() {
    const Duration now = clock_.now();
    if (now - slice_start_ > shortest_slice) settle_slice(now, true);
    limit_ = std::min(limit_, charged_ + std::max(now - slice_start_, Duration::zero()));
}

Duration MoveClock::charged() const {
    return std::min(limit_, charged_ + std::max(clock_.now() - slice_start_, Duration::zero()));
}

bool MoveClock::wait_readable(int fd) {
    while (charged_ < limit_) {
        const Duration now = clock_.now();
        const Duration left = slice_start_ + slice_ - now;
        if (left <= Duration::zero()) {
            settle_slice(now, clock_.wait_readable(fd, Duration::zero()));
        } else if (clock_.wait_readable(fd, left)) {
            return true;
        }
    }
    // What came while the referee itself was late to look is in time, however many reads it takes.
    return clock_.wait_readable(fd, Duration::zero());
}

// A slice is made of CPU time, waits for a CPU, and sleep. Only the waits are excused:
//
//     charged = ran + slept,   where ran = min(cpu, elapsed) and slept = max(elapsed - ran - waited, 0)
//
// In 250 ms a bot that ran for 50 and waited for 150 slept for 50, and is charged 100. One that fills the slice with
// CPU time has nothing to excuse, so its own load buys it nothing. The kernel counts a wait when it ends: what is
// unexplained in a bot that is runnable stays in doubt until it has run again. A bot that has
// `answered` may have slept only because the referee was late in coming, so that slice's sleep is not charged.
void MoveClock::settle_slice(Duration now, bool answered) {
    const Usage usage = measure_();
    const Duration elapsed = now - slice_start_;
    // The first reading also holds what earlier moves used.
    const Duration ran = std::min({usage.cpu, elapsed, std::exchange(first_slice_, false) ? slice_ : elapsed});
    const Duration old_doubt = std::max(in_doubt_ - usage.waited, Duration::zero());
    const Duration waited = std::max(usage.waited - in_doubt_, Duration::zero());
    const Duration slept =
        usage.never_slept || answered ? Duration::zero() : std::max(elapsed - ran - waited, Duration::zero());

    in_doubt_ = (usage.starved ? old_doubt : Duration::zero()) + (usage.runnable ? slept : Duration::zero());
    if (usage.untraceable) in_doubt_ = {};
    charged_ += usage.untraceable ? elapsed : ran + old_doubt + slept - in_doubt_;
    slice_start_ = now;
    slice_ = std::clamp(std::min(limit_ / 8, limit_ - charged_), shortest_slice, longest_slice);
}

}  // namespace arbitro
