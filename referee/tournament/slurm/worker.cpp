#include "referee/tournament/slurm/worker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>

#include "referee/tournament/local_executor.hpp"
#include "results/game_lines.hpp"

namespace arbitro::slurm {
namespace {

/// Slurm ends a task by signalling all its processes, one by one, and a bot may well die of that, or leave, before the
/// worker hears. So a fault is believed only once the worker has outlived it by this long, undisturbed.
constexpr Duration fault_delay = std::chrono::seconds(2);
/// Shared file systems are slow at making files, so records go out in groups: finished ones soon, others seldom.
constexpr Duration finished_interval = std::chrono::seconds(1);
constexpr Duration unfinished_interval = std::chrono::seconds(15);

/// A task's units, and their records on the way to the referee.
class TaskWorkload final : public Workload {
public:
    TaskWorkload(const ArrayFolder& array, int task, std::stop_token stop)
        : array_(array), task_(task), stop_(std::move(stop)), units_(array.units(task)) {}

    std::optional<Unit> next() override {
        if (taken_ == units_.size()) return std::nullopt;
        believed_bytes_[units_[taken_].id] = units_[taken_].so_far.games.size();
        return std::move(units_[taken_++]);
    }

    void deliver(const UnitRecord& record) override {
        const auto is_forfeit = [](const GameLine& line) { return line.game.outcome == Outcome::forfeit; };
        const std::string_view fresh = std::string_view(record.games).substr(believed_bytes_[record.id]);
        if ((record.result && record.result->ended_by_fault()) ||
            std::ranges::any_of(parse_game_lines(fresh), is_forfeit)) {
            held_.emplace_back(awake_time() + fault_delay, record);
        } else {
            believe(record);
        }
    }

    void tick() override {
        const Duration now = awake_time();
        throw_if_stopped(stop_);
        for (; holds_faults() && held_.front().first <= now; held_.pop_front()) believe(held_.front().second);
        const bool finished =
            std::ranges::any_of(believed_, [](const auto& unit) { return unit.second.result.has_value(); });
        if (now - sent_ >= (finished ? finished_interval : unfinished_interval)) send();
    }

    bool holds_faults() const { return !held_.empty(); }

    void send() {
        std::vector<UnitRecord> records;
        for (auto& [id, record] : std::exchange(believed_, {})) records.push_back(std::move(record));
        if (records.empty()) return;
        array_.hand_in(task_, serial_++, records);
        sent_ = awake_time();
    }

private:
    /// Unless a later record of the unit has been believed already.
    void believe(const UnitRecord& record) {
        if (record.games.size() < believed_bytes_[record.id]) return;
        believed_bytes_[record.id] = record.games.size();
        believed_[record.id] = record;
    }

    const ArrayFolder& array_;
    const int task_;
    const std::stop_token stop_;
    std::vector<Unit> units_;
    std::size_t taken_ = 0;
    int serial_ = 0;
    Duration sent_ = awake_time();
    std::deque<std::pair<Duration, UnitRecord>> held_;
    std::map<UnitId, UnitRecord> believed_;  ///< And not yet sent.
    std::map<UnitId, std::size_t> believed_bytes_;
};

void require_files(const std::vector<Path>& needed) {
    for (const Path& path : needed) {
        std::error_code error;
        if (std::filesystem::exists(path, error)) continue;
        throw MachineError(fmt::format(
            "this node cannot see {}; the bots and their interpreters must be at the same paths on every node",
            shown(path)));
    }
}

}  // namespace

void work_on(const ArrayFolder& array, int task, int jobs, const Context& context) {
    std::optional<TaskSettings> shared = array.task_settings();
    if (!shared) throw MachineError(shown(array.path()) + " holds no work for arbitro " ARBITRO_VERSION);
    require_files(shared->needed);
    shared->play.folder = array.workplace(task);
    TaskWorkload workload(array, task, context.stop);
    const std::unique_ptr<Executor> executor = make_local_executor(shared->play, jobs, context, Role::cluster_task);
    try {
        executor->play(workload);
        executor->finish();
        for (; workload.holds_faults(); workload.tick()) sleep_for(Workload::tick_interval, context.stop);
    } catch (...) {
        workload.send();
        throw;
    }
    workload.send();
    array.sign_off(task);
}

}  // namespace arbitro::slurm
