#include "referee/arena/play/scheduler.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/text.hpp"
#include "referee/process/cores.hpp"

namespace arbitro::arena {
namespace {

constexpr int places_at_a_core = 4;
constexpr int most_failures = 12;
constexpr Duration longest_retry = std::chrono::minutes(5);
/// While there are jobs, since one may turn heavy or be due another try.
constexpr Milliseconds look_interval{200};

}  // namespace

Scheduler::Scheduler(Arena& arena, int cores, Observer& observer)
    : arena_(arena), observer_(observer), workshop_(arena), reviewer_(arena.settings.rules) {
    const std::vector<int> usable = usable_cores();
    for (int core = 0; core < cores; ++core) cores_.push_back({usable[core % usable.size()]});
}

void Scheduler::run(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (!stop.stop_requested()) {
        woken_ = false;
        try {
            charge();
            collect(lock);
            if (arena_.store.revision() != revision_read_) unlocked(lock, [&] { read_store(); });
            dispatch();
        } catch (const std::exception& error) {
            observer_.note_once(error.what());
            revision_read_ = -1;
        }
        const bool at_rest = tasks_.empty() && asked_.empty() && refinements_.empty() && revision_read_ >= 0;
        news_.wait_for(lock, stop, at_rest ? std::chrono::hours(24) : look_interval, [&] { return woken_; });
    }
    for (Task& task : tasks_) task.thread.request_stop();
    std::list<Task> leaving;
    leaving.swap(tasks_);
    lock.unlock();
    throw Interrupted();
}

void Scheduler::wake() {
    const std::scoped_lock lock(mutex_);
    woken_ = true;
    news_.notify_all();
}

void Scheduler::read_store() {
    revision_read_ = arena_.store.revision();
    std::set<Id> in_use;
    {
        const Reading db(arena_.store);
        std::vector<Job> asked = jobs_asked_for(db);
        std::vector<Job> refinements = refinements_due(arena_.settings, db);
        in_use = versions_in_use(db);
        const std::scoped_lock lock(mutex_);
        asked_ = std::move(asked);
        refinements_ = std::move(refinements);
    }
    workshop_.keep_only(in_use);
}

// Time without a game finished costs tenfold, so that a slow bot is soon known for one.
void Scheduler::charge() {
    const Duration now = awake_time();
    for (Task& task : tasks_) {
        const std::array load = load_on(*task.core);
        const bool slow = task.progress.step != "build" && now - task.heard > std::chrono::seconds(1);
        task.cost += (now - std::exchange(task.charged, now)) * (slow ? 10 : 1) / (load[0] + load[1] + load[2]);
    }
}

void Scheduler::collect(std::unique_lock<std::mutex>& lock) {
    std::list<Task> ended;
    for (auto next = tasks_.begin(); next != tasks_.end();) {
        const auto task = next++;
        if (!task->ended) continue;
        Past& past = pasts_[task->job.key()];
        past = {.cost = task->cost, .failures = task->failure ? past.failures + 1 : 0};
        if (task->failure) {
            past.trouble = *task->failure;
            past.next_try = awake_time() +
                            std::min<Duration>(std::chrono::seconds(1 << std::min(past.failures, 10)), longest_retry);
        }
        if (!task->is_refinement()) last_served_[task->job.member] = present();
        ended.splice(ended.end(), tasks_, task);
        revision_read_ = -1;
    }
    unlocked(lock, [&] { ended.clear(); });
}

Scheduler::Past Scheduler::past_of(const Job& job) const {
    const auto past = pasts_.find(job.key());
    return past != pasts_.end() ? past->second : Past();
}

Scheduler::Task* Scheduler::task_of(Id member, Job::Kind kind) {
    const auto task =
        std::ranges::find_if(tasks_, [&](const Task& one) { return one.job.member == member && one.job.kind == kind; });
    return task != tasks_.end() ? &*task : nullptr;
}

std::array<int, 3> Scheduler::load_on(const Core& core) const {
    std::array<int, 3> load{};
    for (const Task& task : tasks_) {
        if (task.core == &core) ++load[task.is_refinement() ? 2 : task.is_heavy() ? 1 : 0];
    }
    return load;
}

// Each member's first job comes before anybody's second, a light one before a heavy one, and then whoever has waited
// longest since last being served.
void Scheduler::put_in_order() {
    std::set<Job::Key> live;
    for (const std::vector<Job>* jobs : {&asked_, &refinements_}) {
        for (const Job& job : *jobs) live.insert(job.key());
    }
    std::erase_if(pasts_, [&](const auto& past) { return !live.contains(past.first); });

    std::map<std::pair<Id, Job::Kind>, int> places;
    std::set<Job::Key> in_hand;
    for (Task& task : tasks_) {
        if (!live.contains(task.job.key()) && !task.is_refinement()) task.thread.request_stop();
        in_hand.insert(task.job.key());
    }
    std::map<std::tuple<bool, int, bool, Moment, Job::Key>, const Job*> ordered;
    for (const Job& job : asked_) {
        const Past past = past_of(job);
        const bool resting = past.next_try > awake_time();
        const int place = resting ? 0 : places[{job.member, job.kind}]++;
        const Moment since = std::max(job.asked, last_served_[job.member]);
        if (!in_hand.contains(job.key())) ordered[{resting, place, past.cost >= heavy_cost, since, job.key()}] = &job;
    }
    waiting_.clear();
    for (const auto& [order, job] : ordered) waiting_.push_back(*job);
}

void Scheduler::dispatch() {
    put_in_order();
    const auto places = places_at_a_core * std::ssize(cores_);
    const auto heavy_places = places - std::ssize(cores_);
    const auto is_heavy = [](const Task& task) {
        return !task.is_refinement() && task.is_heavy() && !task.is_leaving();
    };
    const auto quietest_core = [&]() -> Core& {
        return *std::ranges::min_element(cores_, {}, [&](const Core& core) {
            const std::array load = load_on(core);
            return std::pair(load[0] + load[1] + load[2], load);
        });
    };
    std::set<std::pair<Id, Job::Kind>> seen;
    bool making_room = std::ranges::any_of(tasks_, &Task::is_leaving);
    std::erase_if(waiting_, [&](const Job& job) {
        const Past past = past_of(job);
        if (past.next_try > awake_time() || !seen.emplace(job.member, job.kind).second) return false;
        if (Task* own = task_of(job.member, job.kind)) {
            if (job.version > own->job.version && own->is_heavy()) own->thread.request_stop();
            return false;
        }
        const auto heavy = std::ranges::count_if(tasks_, is_heavy);
        if (past.cost >= heavy_cost && heavy >= heavy_places) return false;
        if (std::ranges::count_if(tasks_, std::not_fn(&Task::is_refinement)) < places) {
            begin(job, quietest_core());
            return true;
        }
        // The youngest has least to lose.
        if (heavy > heavy_places && !std::exchange(making_room, true))
            std::find_if(tasks_.rbegin(), tasks_.rend(), is_heavy)->thread.request_stop();
        return false;
    });
    for (const Job& job : refinements_) {
        if (const std::array load = load_on(quietest_core()); load[0] + load[2] > 0 || load[1] > 1) break;
        if (past_of(job).next_try <= awake_time() && task_of(job.member, job.kind) == nullptr)
            begin(job, quietest_core());
    }
}

void Scheduler::begin(const Job& job, Core& core) {
    const Past past = past_of(job);
    std::list<Task> begun(1);
    Task& task = begun.front();
    task.job = job;
    task.core = &core;
    task.cost = past.cost;
    task.progress = {"build"};
    task.thread =
        std::jthread([this, &task, past](const std::stop_token& stop) { work_on(task, past.failures, stop); });
    tasks_.splice(tasks_.end(), begun);
}

void Scheduler::work_on(Task& task, int failures, const std::stop_token& stop) {
    const Job& job = task.job;
    const bool challenge = job.kind == Job::Kind::challenge;
    std::optional<std::string> failure;
    try {
        if (failures >= most_failures) challenge ? give_up_on_challenge(arena_, job.id) : give_up_on(arena_, job.id);
        stay_on_core(task.core->number);
        const Work work{arena_, workshop_, reviewer_, {stop, observer_}, [&](const Progress& progress) {
                            const std::scoped_lock lock(mutex_);
                            task.progress = progress;
                            task.heard = awake_time();
                        }};
        challenge ? play_challenge(work, job.id) : examine(work, job.id);
    } catch (const std::exception& error) {
        if (!stop.stop_requested()) failure = error.what();
    }
    if (failure && failures == 0) {
        observer_.note(fmt::format("the {} of {} will be tried again, and nobody is blamed: {}", name_of(job.kind),
                                   quote(job.name), *failure));
    }
    const std::scoped_lock lock(mutex_);
    task.failure = std::move(failure);
    task.ended = woken_ = true;
    news_.notify_all();
}

std::vector<Queued> Scheduler::queue() const {
    const std::scoped_lock lock(mutex_);
    std::vector<Queued> all;
    for (const Task& task : tasks_) all.push_back({task.job, task.progress, true, 0, past_of(task.job).trouble});
    for (int ahead = 0; const Job& job : waiting_) all.push_back({job, {}, false, ahead++, past_of(job).trouble});
    for (const Job& job : refinements_) {
        if (const Past past = past_of(job); past.next_try > awake_time())
            all.push_back({job, {}, false, 0, past.trouble});
    }
    return all;
}

}  // namespace arbitro::arena
