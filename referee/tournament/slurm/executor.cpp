#include "referee/tournament/slurm/executor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <thread>

#include "protocol/text.hpp"
#include "referee/process/shebang.hpp"
#include "referee/tournament/slurm/job_arrays.hpp"

namespace arbitro::slurm {
namespace {

using namespace std::chrono_literals;

/// Tasks in a row that may hold a unit and end without a game.
constexpr int max_attempts = 4;
constexpr int max_default_tasks = 256;
/// Units that are held ready for submission, which bounds the referee's memory.
constexpr std::size_t max_waiting = 8192;
/// A task costs about a second, and a failure should not cost much more than that to deal out again.
constexpr std::size_t max_share = 512;
/// NFS may hide a new file from another machine for a minute.
constexpr Duration file_lag = 90s;
/// Controllers are restarted while their jobs run on.
constexpr Duration outage_limit = 10min;
/// Submissions in a row that may fail at once while the controller answers other questions.
constexpr int max_refusals = 3;
/// An sbatch that takes longer than this to fail was not refused: it got no answer.
constexpr Duration prompt_answer = 5s;
/// For a worker to complete its logs after its last record.
constexpr Duration parting_limit = 3s;

/// A file that is missing here too is the entrant's own affair, as it would be in a local run.
std::vector<Path> files_needed_by(const std::vector<std::vector<const Unit*>>& tasks) {
    std::set<Path> executables;
    std::set<Path> paths;
    for (const std::vector<const Unit*>& task : tasks) {
        for (const Unit* unit : task) {
            for (const Program& program : unit->programs) {
                executables.insert(program.executable);
                paths.insert(
                    {program.executable, program.directory, program.tape.tape, program.tape.backup, program.tape.rom});
                paths.insert(program.own.begin(), program.own.end());
                paths.insert(program.granted.begin(), program.granted.end());
            }
        }
    }
    for (const Path& executable : executables) {
        if (const std::optional<Shebang> shebang = shebang_of(executable))
            paths.insert({shebang->program, shebang->interpreter});
    }
    std::error_code error;
    std::erase_if(paths,
                  [&](const Path& path) { return !path.is_absolute() || !std::filesystem::exists(path, error); });
    return {paths.begin(), paths.end()};
}

std::string account_of(const Task& task, const Path& folder) {
    const TaskReport& report = task.report;
    if (report.state.empty()) return "a task has gone from Slurm's queue";
    std::string text = printable(fmt::format("task {}{} ended as {}", report.job,
                                             report.node.empty() ? "" : " on " + report.node, report.state));
    if (report.state == "TIMEOUT") text += " (see --slurm-time)";
    if (report.state == "FAILED" && !task.output) {
        text += fmt::format(" and left no trace in {}, which must be a folder that every node shares and can write to",
                            shown(folder));
    }
    if (!task.output.value_or("").empty()) text += ", saying:\n" + *task.output;
    return text;
}

class SlurmExecutor final : public Executor {
public:
    SlurmExecutor(const PlaySettings& play, const Settings& settings, const Context& context)
        : play_(play),
          observer_(context.observer),
          stop_(context.stop),
          options_(settings.sbatch),
          shared_{play},
          jobs_(play, context) {
        require_commands();
        if (std::getenv("SBATCH_CLUSTERS") != nullptr)
            observer_.note(
                "SBATCH_CLUSTERS is ignored, since squeue would not look there; SLURM_CLUSTERS chooses a cluster");
        Spool(play.folder).put_settings(settings);
        limits_ = jobs_.cluster().limits();
        capacity_ = settings.tasks.value_or(std::min(limits_.cores, max_default_tasks));
    }

    void play(Workload& workload) override {
        const JobArrays::Deliver deliver = [&](const UnitRecord& record) { take_in(record, workload); };
        try {
            if (!std::exchange(adopted_, true)) adopt(deliver);
            for (bool more = true; (more = more && draw(workload)) || !open_.empty(); pause(workload)) {
                submit(more);
                if (awake_time() >= next_poll_) poll(deliver);
            }
            // What still runs after that is playing games that a disqualification has made pointless.
            const Duration deadline = awake_time() + parting_limit;
            for (; jobs_.size() > 0 && awake_time() < deadline; pause(workload)) {
                if (awake_time() >= next_poll_) poll(deliver);
            }
            if (jobs_.size() > 0) jobs_.recall(deliver);
            inherited_.clear();
            pause(workload);
        } catch (...) {
            jobs_.recall(deliver);
            throw;
        }
    }

private:
    struct OpenUnit {
        Unit unit;
        int attempts = 0;
    };

    struct FailedSubmission {
        std::string complaint;
        bool refused = false;  ///< As against unanswered.
    };

    void adopt(const JobArrays::Deliver& deliver) {
        jobs_.adopt();
        while (!look()) sleep_for(next_look_ - awake_time(), stop_);
        jobs_.collect(deliver);
        jobs_.take_ended([](const Task&) { return true; });
        jobs_.each([this](const Task& task) { inherited_.insert(task.units.begin(), task.units.end()); });
        if (jobs_.size() > 0)
            observer_.note(fmt::format("found {} of this tournament's tasks in Slurm's queue", jobs_.size()));
    }

    /// False once the workload has no more.
    bool draw(Workload& workload) {
        while (waiting_.size() < max_waiting) {
            std::optional<Unit> unit = workload.next();
            if (!unit) return false;
            for (const int player : {0, 1}) {
                if (unit->programs[player].kind == Program::Kind::console) refuse_console(unit->names[player]);
            }
            const UnitId id = unit->id;
            if (!inherited_.contains(id)) waiting_.insert(id);
            open_[id].unit = std::move(*unit);
        }
        return true;
    }

    // Each task gets the share that it would if all that waits were dealt to all the tasks allowed. So shares shrink as
    // a phase runs out, and its tasks end at about the same time.
    void submit(bool more_to_come) {
        if (failed_submission_ || awake_time() < next_submission_) return;
        const auto capacity = static_cast<std::size_t>(capacity_);
        std::size_t room = std::max(0, capacity_ - jobs_.size());
        const std::size_t share = std::min(max_share, (waiting_.size() + capacity - 1) / capacity);
        // Few large arrays are kinder to a controller than many small ones.
        if (room * 8 < capacity && (more_to_come || room < waiting_.size())) return;
        while (room > 0 && !waiting_.empty() && !failed_submission_) {
            const std::size_t count =
                std::min({room, (waiting_.size() + share - 1) / share, std::max<std::size_t>(1, limits_.array_tasks)});
            std::vector<std::vector<const Unit*>> tasks(count);
            // In turn, so that a slow entrant's matches, which are neighbours, are spread out.
            for (std::size_t dealt = 0; dealt < count * share && !waiting_.empty(); ++dealt)
                tasks[dealt % count].push_back(&open_.at(waiting_.extract(waiting_.begin()).value()).unit);
            shared_.needed = files_needed_by(tasks);
            const Duration began = awake_time();
            const std::optional<std::string> complaint =
                jobs_.submit(shared_, tasks, options_, limits_.array_tasks > 0);
            room -= count;
            submitted_ = awake_time();
            schedule_poll();
            if (!complaint) {
                refusals_ = 0;
                failing_since_.reset();
                continue;
            }
            failed_submission_ = {*complaint, submitted_ - began < prompt_answer};
            if (!failing_since_) failing_since_ = began;
            next_look_ = submitted_;
        }
    }

    /// Once Slurm has said whether it has the tasks of an sbatch that failed.
    void settle_submission(bool lost) {
        const FailedSubmission failure = *std::exchange(failed_submission_, std::nullopt);
        if (!lost) return failing_since_.reset();
        const Duration failing = awake_time() - *failing_since_;
        if ((failure.refused && ++refusals_ == max_refusals) || failing > outage_limit)
            throw MachineError("Slurm refused the submission:\n" + failure.complaint);
        if (!failure.refused) observer_.note_once("waiting for Slurm to take a submission: " + failure.complaint);
        next_submission_ = awake_time() + std::clamp<Duration>(failing / 4, 1s, 30s);
    }

    void take_in(const UnitRecord& record, Workload& workload) {
        const auto found = open_.find(record.id);
        if (found != open_.end() && !record.result) {
            // A task that was given up for lost may yet report, with less than its successor has.
            if (record.games.size() <= found->second.unit.so_far.games.size()) return;
            found->second.unit.so_far = record;
        }
        workload.deliver(record);
        if (!record.result) return;
        const UnitId last = record.result->ended_by_fault() ? UnitId{record.id.match, INT_MAX} : record.id;
        open_.erase(open_.lower_bound(record.id), open_.upper_bound(last));
        waiting_.erase(waiting_.lower_bound(record.id), waiting_.upper_bound(last));
    }

    void poll(const JobArrays::Deliver& deliver) {
        const bool seen = awake_time() >= next_look_ && look();
        jobs_.collect(deliver);
        schedule_poll();
        const Duration now = awake_time();
        int failures = 0;
        bool lost = false;
        for (const Task& task : jobs_.take_ended([&](const Task& ended) {
                 return ended.completed ? !owes_work(ended) || now - *ended.completed > file_lag : seen;
             })) {
            if (task.doubtful) {
                lost = true;
                std::ranges::copy_if(task.units, std::inserter(waiting_, waiting_.end()),
                                     [this](UnitId id) { return open_.contains(id); });
                continue;
            }
            if (!owes_work(task) && task.completed && !task.output.value_or("").empty())
                observer_.note_once("a Slurm task says:\n" + *task.output);
            if (take_back(task) && ++failures == 1)
                observer_.note("submitting again what is left of a task, and blaming nobody: " +
                               account_of(task, play_.folder));
        }
        if (seen && failed_submission_) settle_submission(lost);
        if (failures > 0) {
            troubled_ = now;
            schedule_look();
        }
        if (failures > 1) observer_.note(fmt::format("and likewise for {} more", failures - 1));
        jobs_.each([this](const Task& task) {
            const TaskReport& report = task.report;
            if (report.state == "PENDING" && report.reason != "None" && report.reason != "Priority" &&
                report.reason != "Resources")
                observer_.note_once("Slurm is holding tasks back: " + printable(report.reason));
        });
    }

    /// False if Slurm did not answer.
    bool look() {
        try {
            jobs_.look();
            answered_ = awake_time();
            schedule_look();
            return true;
        } catch (const MachineError& error) {
            if (awake_time() - answered_ > outage_limit) throw;
            schedule_look();
            if (failed_submission_) failed_submission_->refused = false;
            observer_.note_once(std::string("waiting for Slurm to answer: ") + error.what());
            return false;
        }
    }

    bool owes_work(const Task& task) const {
        return std::ranges::any_of(task.units, [this](UnitId id) { return open_.contains(id); });
    }

    /// Returns a task's unfinished units to those that wait. False if it had none.
    bool take_back(const Task& task) {
        for (const UnitId id : task.units) {
            inherited_.erase(id);
            const auto found = open_.find(id);
            if (found == open_.end()) continue;
            int& attempts = found->second.attempts;
            attempts = task.progressed ? 0 : attempts + 1;
            if (attempts == max_attempts) {
                throw MachineError(fmt::format("match {} was submitted to Slurm {} times in vain; the last time, {}",
                                               id.match.text(), attempts, account_of(task, play_.folder)));
            }
            waiting_.insert(id);
        }
        return owes_work(task);
    }

    // Tasks that end well say so in the spool. The controller is asked only for the sake of those that do not.
    void schedule_look() {
        const Duration now = awake_time();
        next_look_ = now + std::clamp<Duration>((now - troubled_) / 4, 2s, 30s);
    }

    // A short job is noticed at once, and a long one does not keep the file server busy.
    void schedule_poll() {
        const Duration now = awake_time();
        next_poll_ = now + (open_.empty() ? 200ms : std::clamp<Duration>((now - submitted_) / 10, 200ms, 5s));
    }

    // The runner commits once in each tick_interval, so all that was collected before the sleep is safe after the tick.
    void pause(Workload& workload) {
        std::this_thread::sleep_for(Workload::tick_interval);
        workload.tick();
        jobs_.sweep();
    }

    const PlaySettings& play_;
    Observer& observer_;
    const std::stop_token stop_;
    const std::vector<std::string> options_;
    TaskSettings shared_;
    JobArrays jobs_;
    Cluster::Limits limits_;
    int capacity_ = 1;  ///< Tasks in the queue.
    bool adopted_ = false;

    std::map<UnitId, OpenUnit> open_;  ///< Drawn from the workload, and not finished.
    std::set<UnitId> waiting_;         ///< Those of them that no task holds.
    std::set<UnitId> inherited_;       ///< Held by an earlier referee's tasks.

    Duration submitted_ = awake_time();
    Duration answered_ = submitted_;
    Duration troubled_ = submitted_;  ///< When play began, or a task last failed.
    Duration next_poll_{};
    Duration next_look_{};

    std::optional<FailedSubmission> failed_submission_;  ///< Until Slurm has said what became of it.
    std::optional<Duration> failing_since_;
    int refusals_ = 0;
    Duration next_submission_{};
};

class RecallFirst final : public Executor {
public:
    RecallFirst(const PlaySettings& play, std::unique_ptr<Executor> next, Context context)
        : play_(play), context_(std::move(context)), next_(std::move(next)) {}

    void play(Workload& workload) override {
        if (!std::exchange(recalled_, true)) {
            JobArrays jobs(play_, context_);
            jobs.adopt();
            jobs.recall([&](const UnitRecord& record) { workload.deliver(record); });
            std::this_thread::sleep_for(Workload::tick_interval);
            workload.tick();
            jobs.sweep();
            Spool(play_.folder).forget_settings();
        }
        next_->play(workload);
    }

    void finish() override { next_->finish(); }

private:
    const PlaySettings& play_;
    Context context_;
    std::unique_ptr<Executor> next_;
    bool recalled_ = false;
};

}  // namespace

std::unique_ptr<Executor> make_executor(const PlaySettings& play, const Settings& settings, const Context& context) {
    return std::make_unique<SlurmExecutor>(play, settings, context);
}

std::unique_ptr<Executor> after_recall(const PlaySettings& play, std::unique_ptr<Executor> next,
                                       const Context& context) {
    return std::make_unique<RecallFirst>(play, std::move(next), context);
}

void refuse_console(const std::string& name) {
    throw InputError(quote(name) + " is a console entrant, and a Slurm task has no console; use --executor local");
}

}  // namespace arbitro::slurm
