#include "referee/seats/move_clock.hpp"

#include <algorithm>

namespace arbitro {
namespace {

constexpr Duration shortest_slice = Milliseconds(2);
constexpr Duration longest_slice = Milliseconds(250);

}  // namespace

void MoveClock::start(Duration limit) {
    limit_ = limit;
    charged_ = {};
    expired_ = false;
    slice_start_ = clock_.now();
    // The first reading also holds what earlier moves used. A short first slice bounds the error either way.
    slice_ = std::clamp<Duration>(limit / 16, shortest_slice, Milliseconds(50));
}

Duration MoveClock::charged() const {
    return std::min(limit_, charged_ + std::max(clock_.now() - slice_start_, Duration::zero()));
}

bool MoveClock::wait_readable(int fd) {
    while (!expired_) {
        const Duration now = clock_.now();
        const Duration left = slice_start_ + slice_ - now;
        if (left <= Duration::zero()) {
            settle_slice(now);
            // What came while the referee itself was late to look is in time.
            if (expired_) return clock_.wait_readable(fd, Duration::zero());
        } else if (clock_.wait_readable(fd, left)) {
            return true;
        }
    }
    return false;
}

void MoveClock::settle_slice(Duration now) {
    const Usage usage = measure_();
    const Duration elapsed = now - slice_start_;
    const Duration before = charged_;
    charged_ += usage.charge(elapsed);
    // A runnable bot may be in a wait that is not counted yet. Only the CPU time that it got is sure to be its own.
    const bool doubtful =
        usage.runnable && !usage.untraceable && before < limit_ && before + std::min(usage.cpu, elapsed) < limit_;
    expired_ = charged_ >= limit_ && !doubtful && !(usage.starved && usage.cpu == Duration::zero());
    slice_start_ = now;
    slice_ = std::clamp(std::min(limit_ / 8, limit_ - charged_), shortest_slice, longest_slice);
}

}  // namespace arbitro
