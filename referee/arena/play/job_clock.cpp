#include "referee/arena/play/job_clock.hpp"

#include <algorithm>

#include "referee/process/standstill.hpp"

namespace arbitro::arena {
namespace {

constexpr Duration shortest_turn = Milliseconds(50);
constexpr Duration turn_among_equals = std::chrono::seconds(1);
constexpr Duration long_move = Milliseconds(150);
constexpr int long_move_weight = 10;

}  // namespace

JobClock::~JobClock() {
    const std::scoped_lock lock(core_.mutex);
    if (holding_) core_.taken = false;
    core_.freed.notify_all();
}

bool JobClock::wait_readable(int fd, Duration limit) {
    if (!holding_ || !may_go_on()) await_turn();
    const bool heard = real_.wait_readable(fd, std::min(limit, shortest_turn));
    charge();
    if (heard) silent_ = {};
    return heard;
}

const JobClock* JobClock::first_in_line() const {
    return core_.waiting.empty() ? nullptr : std::ranges::min(core_.waiting, {}, &JobClock::rank);
}

void JobClock::charge() {
    const Duration spent = real_.now() - charged_until_;
    charged_until_ += spent;
    held_ += spent;
    cost_ = cost_.load() + spent * (silent_ > long_move && !building ? long_move_weight : 1);
    silent_ += spent;
}

bool JobClock::may_go_on() {
    if (held_ < shortest_turn) return true;
    const std::scoped_lock lock(core_.mutex);
    const JobClock* rival = first_in_line();
    return rival == nullptr || rank() < rival->rank() || (rank() == rival->rank() && held_ < turn_among_equals);
}

void JobClock::await_turn() {
    Standstill standstill;
    for (const pid_t keeper : keepers_) {
        // A process may be born between the look and the signal.
        constexpr int most_looks = 5;
        for (int looks = 1; standstill.stop(descendants_of(keeper)) && looks < most_looks;) ++looks;
    }
    const Duration since = real_.now();
    std::unique_lock lock(core_.mutex);
    if (holding_) core_.taken = false;
    core_.waiting.push_back(this);
    core_.freed.notify_all();
    holding_ = core_.freed.wait(lock, stop_, [&] { return !core_.taken && first_in_line() == this; });
    std::erase(core_.waiting, this);
    if (!holding_) throw Interrupted();
    core_.taken = true;
    charged_until_ = real_.now();
    paused_ += charged_until_ - since;
    held_ = {};
}

}  // namespace arbitro::arena
