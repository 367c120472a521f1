#pragma once

// Jobs take turns at a core. One that gives way has its programs stopped and its clock with them, so it loses nothing.

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <vector>

#include "referee/process/clock.hpp"

namespace arbitro::arena {

class JobClock;

struct Core {
    int number = 0;
    std::mutex mutex;
    std::condition_variable_any freed;
    std::vector<JobClock*> waiting;
    bool taken = false;
};

/// The clock of a job's programs. A core goes to the job that has cost least. Time in a long move costs tenfold, so
/// a slow bot is soon known for one; and all that have reached `most_cost` are equal, and go round.
class JobClock final : public Clock {
public:
    static constexpr Duration most_cost = std::chrono::minutes(2);

    /// A job in the `background` gets the core only while no other wants it. `cost` grows as the job goes on.
    JobClock(Core& core, bool background, std::atomic<Duration>& cost, const std::stop_token& stop)
        : core_(core), background_(background), cost_(cost), stop_(stop), real_(stop) {}
    ~JobClock() override;

    Duration now() override { return real_.now() - paused_; }
    bool wait_readable(int fd, Duration limit) override;
    void note_start(pid_t keeper) override { keepers_.push_back(keeper); }
    void note_end(pid_t keeper) override { std::erase(keepers_, keeper); }

    /// A compiler's silence is no long move.
    bool building = false;

private:
    std::pair<bool, Duration> rank() const { return {background_, std::min(cost_.load(), most_cost)}; }
    /// With the core's mutex. Of equals, the one that has waited longest.
    const JobClock* first_in_line() const;
    void charge();
    bool may_go_on();
    void await_turn();

    Core& core_;
    bool background_;
    std::atomic<Duration>& cost_;
    std::stop_token stop_;
    AwakeClock real_;
    std::vector<pid_t> keepers_;
    bool holding_ = false;
    Duration paused_{};
    Duration held_{};    ///< In this turn.
    Duration silent_{};  ///< Since a program was last heard.
    Duration charged_until_{};
};

}  // namespace arbitro::arena
