#include "referee/tournament/local_executor.hpp"

#include <sched.h>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <thread>

#include "referee/seats/interruption.hpp"
#include "referee/tournament/live_games.hpp"

namespace arbitro {
namespace {

class LocalExecutor final : public Executor {
public:
    LocalExecutor(const Venue& venue, int jobs) : venue_(venue), jobs_(jobs), live_(venue, jobs) {}

    ~LocalExecutor() override {
        if (!threads_.empty()) request_stop();
        dismiss();
        clear_stop();
    }

    void play(Workload& workload) override {
        try {
            while (hand_out(workload)) {
                collect(workload);
                workload.tick();
            }
        } catch (...) {
            request_stop();
            dismiss();
            clear_stop();
            for (const UnitRecord& record : std::exchange(records_, {})) workload.deliver(record);
            // A job's own failure comes before the Interrupted that it caused here.
            if (failure_) std::rethrow_exception(failure_);
            throw;
        }
    }

    void finish() override {
        dismiss();
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    /// Keeps a unit waiting for each job, so that none idles while this thread writes. False when all are done.
    bool hand_out(Workload& workload) {
        while (unfinished_ < 2 * jobs_) {
            std::optional<Unit> unit = workload.next();
            if (!unit) break;
            if (++unfinished_ > std::ssize(threads_) && std::ssize(threads_) < jobs_) {
                threads_.emplace_back([this, job = static_cast<int>(threads_.size())] { work(job); });
            }
            const std::scoped_lock lock(mutex_);
            (unit->needs_operator() ? operated_ : waiting_).push_back(std::move(*unit));
            for_jobs_.notify_one();
        }
        return unfinished_ > 0;
    }

    void collect(Workload& workload) {
        std::unique_lock lock(mutex_);
        for_runner_.wait_for(lock, Workload::tick_interval, [this] { return !records_.empty() || failure_; });
        const std::deque<UnitRecord> records = std::exchange(records_, {});
        const bool failed = failure_ != nullptr;
        lock.unlock();
        for (const UnitRecord& record : records) {
            if (record.result) --unfinished_;
            workload.deliver(record);
        }
        if (failed) throw Interrupted();
        if (const Duration now = awake_clock().now(); now - live_written_ >= Workload::tick_interval) {
            live_.write();
            live_written_ = now;
        }
    }

    void work(int job) try {
        if (jobs_ <= std::ssize(cores_)) stay_on_core(cores_[job]);
        UnitPlayer player(venue_);
        const UnitPlayer::Listener listener{[&](const UnitRecord& record) { hand_in(record); },
                                            [&](const GameRecord& game) { live_.moved(job, game); }};
        while (const std::optional<Unit> unit = take()) {
            live_.begin(job, &*unit);
            UnitRecord record = player.play(*unit, listener);
            live_.begin(job, nullptr);
            hand_in(std::move(record), unit->needs_operator());
        }
        player.finish();
    } catch (...) {
        const std::scoped_lock lock(mutex_);
        if (!failure_ && !stop_requested()) failure_ = std::current_exception();
        for_runner_.notify_one();
    }

    std::optional<Unit> take() {
        std::unique_lock lock(mutex_);
        const auto can_operate = [this] { return !operated_.empty() && !operator_busy_; };
        for_jobs_.wait(lock, [&] { return dismissed_ || !waiting_.empty() || can_operate(); });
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

    void dismiss() {
        {
            const std::scoped_lock lock(mutex_);
            dismissed_ = true;
        }
        for_jobs_.notify_all();
        for (std::thread& thread : std::exchange(threads_, {})) thread.join();
    }

    const Venue& venue_;
    const int jobs_;
    const std::vector<int> cores_ = usable_cores();
    LiveGames live_;
    Duration live_written_ = awake_clock().now();
    std::vector<std::thread> threads_;
    int unfinished_ = 0;

    std::mutex mutex_;  ///< Guards all below.
    std::condition_variable for_jobs_;
    std::condition_variable for_runner_;
    std::deque<Unit> waiting_;
    std::deque<Unit> operated_;
    std::deque<UnitRecord> records_;
    std::exception_ptr failure_;
    bool operator_busy_ = false;
    bool dismissed_ = false;
};

}  // namespace

std::unique_ptr<Executor> make_local_executor(const Venue& venue, int jobs) {
    return std::make_unique<LocalExecutor>(venue, jobs);
}

std::vector<int> usable_cores() {
    cpu_set_t allowed;
    if (::sched_getaffinity(0, sizeof allowed, &allowed) != 0) return {0};
    std::vector<int> cores;
    for (int core = 0; core < CPU_SETSIZE; ++core) {
        if (CPU_ISSET(core, &allowed)) cores.push_back(core);
    }
    std::rotate(cores.begin(), std::ranges::lower_bound(cores, ::sched_getcpu()), cores.end());
    return cores;
}

void stay_on_core(int core) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(core, &one);
    ::sched_setaffinity(0, sizeof one, &one);
}

}  // namespace arbitro
