#pragma once

#include <deque>
#include <list>

#include "base/thread_pool.hpp"
#include "referee/arena/play/jobs.hpp"
#include "referee/arena/play/work.hpp"

namespace arbitro::arena {

struct Queued {
    Job job;
    Progress progress;
    bool running = false;
    int ahead = 0;        ///< The jobs that will be begun before it.
    std::string trouble;  ///< How the machine failed at the last try. It may hold a path.
};

/// Decides which jobs are in hand. Those share their core, and a bot's clock excuses its waits for it.
///
/// A job in hand has programs in memory, so there are only a few for each core, and one place at each core is kept from
/// the heavy ones. A member has at most one test and one challenge in hand.
class Scheduler {
public:
    /// The caller holds the arena's lock.
    Scheduler(Arena& arena, int cores, Observer& observer);

    /// Throws Interrupted when it is stopped. The machine's failures it notes, and tries again later.
    void run(const std::stop_token& stop);
    /// The store has changed. For any thread, as is queue().
    void wake();
    /// The jobs in hand, and then those that wait, in order. Refinements that wait are left out, unless they failed.
    std::vector<Queued> queue() const;

private:
    static constexpr Duration heavy_cost = std::chrono::seconds(15);

    struct Core {
        int number = 0;
    };

    struct Task {
        Job job;
        Core* core = nullptr;
        Duration cost{};  ///< Its share of its core.
        Duration charged = awake_time();
        Duration heard = awake_time();
        Progress progress;
        bool ended = false;
        std::optional<std::string> failure;
        std::jthread thread;

        bool is_heavy() const { return cost >= heavy_cost; }
        bool is_refinement() const { return job.kind == Job::Kind::refinement; }
        bool is_leaving() const { return thread.get_stop_token().stop_requested(); }
    };

    /// Of a job that has been in hand before.
    struct Past {
        Duration cost{};
        int failures = 0;
        Duration next_try{};
        std::string trouble;
    };

    void read_store();
    void charge();
    void collect(std::unique_lock<std::mutex>& lock);
    void dispatch();
    void put_in_order();
    void begin(const Job& job, Core& core);
    void work_on(Task& task, int failures, const std::stop_token& stop);

    Past past_of(const Job& job) const;
    Task* task_of(Id member, Job::Kind kind);
    /// How many light jobs a core has in hand, how many heavy ones, and how many refinements.
    std::array<int, 3> load_on(const Core& core) const;

    Arena& arena_;
    Observer& observer_;
    Workshop workshop_;
    Reviewer reviewer_;
    std::deque<Core> cores_;
    std::int64_t revision_read_ = -1;

    mutable std::mutex mutex_;  ///< Guards all below.
    std::condition_variable_any news_;
    bool woken_ = false;
    std::vector<Job> asked_;
    std::vector<Job> refinements_;
    std::vector<Job> waiting_;  ///< Of those asked for, in the order in which they will be begun.
    std::map<Job::Key, Past> pasts_;
    std::map<Id, Moment> last_served_;  ///< By member.
    std::list<Task> tasks_;             ///< The oldest first.
};

}  // namespace arbitro::arena
