#include "referee/tournament/local_executor.hpp"

#include <condition_variable>
#include <deque>

#include "base/thread_pool.hpp"
#include "referee/entries/build/tool_check.hpp"
#include "referee/entries/languages/runtimes.hpp"
#include "referee/process/cores.hpp"
#include "referee/tournament/live_games.hpp"
#include "referee/tournament/unit_player.hpp"

namespace arbitro {
namespace {

class LocalExecutor final : public Executor {
public:
    LocalExecutor(const PlaySettings& settings, int jobs, const Context& context, Role role)
        : settings_(settings),
          sandbox_(open_sandbox(settings.sandbox, settings.hidden, context)),
          tools_(sandbox_, context),
          jobs_(jobs),
          role_(role),
          observer_(context.observer),
          live_(settings, jobs),
          pool_(context.stop) {}

    void play(Workload& workload) override try {
        while (hand_out(workload)) {
            collect(workload);
            workload.tick();
        }
    } catch (...) {
        pool_.cancel();
        pool_.wait();
        for (const UnitRecord& record : std::exchange(records_, {})) workload.deliver(record);
        pool_.join();  // A job's own failure comes before the Interrupted that it caused here.
        throw;
    }

    void finish() override {
        {
            const std::scoped_lock lock(mutex_);
            dismissed_ = true;
        }
        for_jobs_.notify_all();
        pool_.join();
    }

private:
    /// Keeps a unit waiting for each job, so that none idles while this thread writes. False when all are done.
    bool hand_out(Workload& workload) {
        while (unfinished_ < 2 * jobs_) {
            std::optional<Unit> unit = workload.next();
            if (!unit) break;
            // The entries may have been taken on another day, or on another machine.
            for (const int player : {0, 1}) tools_.require({unit->names[player], &unit->programs[player]});
            if (++unfinished_ > pool_.size() && pool_.size() < jobs_)
                pool_.start([this, job = pool_.size()] { work(job); });
            const std::scoped_lock lock(mutex_);
            (unit->needs_operator() ? operated_ : waiting_).push_back(std::move(*unit));
            for_jobs_.notify_one();
        }
        return unfinished_ > 0;
    }

    void collect(Workload& workload) {
        std::unique_lock lock(mutex_);
        for_runner_.wait_for(lock, pool_.token(), Workload::tick_interval, [this] { return !records_.empty(); });
        const std::deque<UnitRecord> records = std::exchange(records_, {});
        lock.unlock();
        for (const UnitRecord& record : records) {
            if (record.result) --unfinished_;
            workload.deliver(record);
        }
        throw_if_stopped(pool_.token());
        if (const Duration now = awake_time();
            role_ == Role::referee && now - live_written_ >= Workload::tick_interval) {
            live_.write();
            live_written_ = now;
        }
    }

    void work(int job) {
        if (role_ == Role::referee && jobs_ <= std::ssize(cores_)) stay_on_core(cores_[job]);
        UnitPlayer player(settings_, sandbox_, {pool_.token(), observer_});
        const UnitPlayer::Listener listener{[&](const UnitRecord& record) { hand_in(record); },
                                            [&](const GameRecord& game) { live_.moved(job, game); },
                                            [&](const GameRecord& game) { live_.ended(job, game); }};
        while (const std::optional<Unit> unit = take()) {
            live_.begin(job, &*unit);
            UnitRecord record = player.play(*unit, listener);
            live_.begin(job, nullptr);
            hand_in(std::move(record), unit->needs_operator());
        }
        player.finish();
    }

    std::optional<Unit> take() {
        std::unique_lock lock(mutex_);
        const auto can_operate = [this] { return !operated_.empty() && !operator_busy_; };
        for_jobs_.wait(lock, pool_.token(), [&] { return dismissed_ || !waiting_.empty() || can_operate(); });
        throw_if_stopped(pool_.token());
        if (dismissed_) return std::nullopt;
        std::deque<Unit>& queue = can_operate() ? operated_ : waiting_;
        operator_busy_ |= &queue == &operated_;
        Unit unit = std::move(queue.front());
        queue.pop_front();
        return unit;
    }

    void hand_in(UnitRecord record, bool frees_operator = false) {
        const std::scoped_lock lock(mutex_);
        records_.push_back(std::move(record));
        if (frees_operator) operator_busy_ = false;
        for_runner_.notify_one();
    }

    const PlaySettings& settings_;
    const std::shared_ptr<const Sandbox> sandbox_;
    ToolCheck tools_;
    const int jobs_;
    const Role role_;
    Observer& observer_;
    const std::vector<int> cores_ = usable_cores();
    LiveGames live_;
    Duration live_written_ = awake_time();
    int unfinished_ = 0;

    std::mutex mutex_;  ///< Guards all below but the pool.
    std::condition_variable_any for_jobs_;
    std::condition_variable_any for_runner_;
    std::deque<Unit> waiting_;
    std::deque<Unit> operated_;
    std::deque<UnitRecord> records_;
    bool operator_busy_ = false;
    bool dismissed_ = false;
    ThreadPool pool_;
};

}  // namespace

std::unique_ptr<Executor> make_local_executor(const PlaySettings& settings, int jobs, const Context& context,
                                              Role role) {
    return std::make_unique<LocalExecutor>(settings, jobs, context, role);
}

}  // namespace arbitro
