#include "referee/arena/play/turns.hpp"

#include <algorithm>
#include <csignal>

#include "referee/process/keeper/process_tree.hpp"

namespace arbitro::arena {
namespace {

constexpr Duration shortest_turn = Milliseconds(50);
constexpr Duration turn_among_equals = std::chrono::seconds(1);
constexpr Duration long_move = Milliseconds(150);
constexpr int long_move_weight = 10;

/// The programs under some keepers, stopped for as long as this lasts.
class Standstill {
public:
    Standstill() = default;
    Standstill(const Standstill&) = delete;
    // Children first, so that no parent finds one stopped.
    ~Standstill() {
        for (; !stopped_.empty(); stopped_.pop_back()) ::kill(stopped_.back(), SIGCONT);
    }

    /// Returns whether it found any that it had not stopped before.
    bool stop_all_under(pid_t keeper) {
        const std::size_t before = stopped_.size();
        for (const ProcessInfo& process : descendants_of(keeper)) {
            if (!process.stopped && std::ranges::count(stopped_, process.pid) == 0 && ::kill(process.pid, SIGSTOP) == 0)
                stopped_.push_back(process.pid);
        }
        return stopped_.size() > before;
    }

private:
    std::vector<pid_t> stopped_;
};

}  // namespace

Turn::~Turn() {
    const std::scoped_lock lock(core_.mutex);
    if (holding_) core_.taken = false;
    core_.freed.notify_all();
}

bool Turn::wait_readable(int fd, Duration limit) {
    if (!holding_ || !may_go_on()) await_turn();
    const bool heard = real_.wait_readable(fd, std::min(limit, shortest_turn));
    charge();
    if (heard) silent_ = {};
    return heard;
}

const Turn* Turn::first_in_line() const {
    return core_.waiting.empty() ? nullptr : std::ranges::min(core_.waiting, {}, &Turn::rank);
}

void Turn::charge() {
    const Duration spent = real_.now() - charged_until_;
    charged_until_ += spent;
    held_ += spent;
    cost_ = cost_.load() + spent * (silent_ > long_move && !building ? long_move_weight : 1);
    silent_ += spent;
}

bool Turn::may_go_on() {
    if (held_ < shortest_turn) return true;
    const std::scoped_lock lock(core_.mutex);
    const Turn* rival = first_in_line();
    return rival == nullptr || rank() < rival->rank() || (rank() == rival->rank() && held_ < turn_among_equals);
}

void Turn::await_turn() {
    Standstill standstill;
    for (const pid_t keeper : keepers_) {
        // A process may be born between the look and the signal.
        constexpr int most_looks = 5;
        for (int looks = 1; standstill.stop_all_under(keeper) && looks < most_looks;) ++looks;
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
