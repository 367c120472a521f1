#include "referee/tournament/slurm/job_arrays.hpp"

#include <fmt/core.h>

#include <array>
#include <thread>

#include "referee/process/clock.hpp"

namespace arbitro::slurm {
namespace {

/// For a cancelled worker to write its last file.
constexpr std::array recall_pauses{Milliseconds(500), Milliseconds(1500), Milliseconds(3000)};

}  // namespace

bool JobArrays::try_to_cancel(const ArrayFolder& array) const {
    try {
        cluster_.cancel(array.name());
        return true;
    } catch (const MachineError& error) {
        observer_.note(
            fmt::format("warning: could not cancel jobs; try \"scancel --name={}\": {}", array.name(), error.what()));
        return false;
    }
}

void JobArrays::adopt() {
    for (const ArrayFolder& folder : spool_.arrays()) {
        if (const std::optional<TaskSettings> shared = folder.task_settings();
            !shared || shared->play.rulings != play_.rulings) {
            try_to_cancel(folder);
            folder.remove();
            continue;
        }
        Array& array = arrays_.emplace_back(Array{folder});
        for (int task = 0; folder.has_task(task); ++task) {
            array.tasks[task].units = folder.unit_ids(task);
        }
    }
}

std::optional<std::string> JobArrays::submit(const TaskSettings& shared,
                                             const std::vector<std::vector<const Unit*>>& tasks,
                                             const std::vector<std::string>& options, bool as_array) {
    static const Path arbitro = std::filesystem::canonical("/proc/self/exe");
    if (arrays_.empty()) spool_.put_cluster(cluster_.name());
    const ArrayFolder folder = spool_.new_array();
    folder.write(shared, tasks);
    // It is on the list first, since an sbatch that fails or is interrupted may have got through all the same.
    Array& array = arrays_.emplace_back(Array{folder});
    const int count = static_cast<int>(tasks.size());
    for (int task = 0; task < count; ++task) {
        for (const Unit* unit : tasks[task]) array.tasks[task].units.push_back(unit->id);
    }
    try {
        cluster_.submit(folder.name(), as_array ? count : 0, options,
                        {folder.script(), arbitro, folder.path(), as_array ? "array" : "job"});
        return std::nullopt;
    } catch (const MachineError& error) {
        for (auto& [index, task] : array.tasks) task.doubtful = true;
        return error.what();
    }
}

void JobArrays::look(Patience patience) {
    std::vector<std::string> names;
    for (const Array& array : arrays_) {
        if (!array.tasks.empty()) names.push_back(array.folder.name());
    }
    if (names.empty()) return;
    Queue queue = cluster_.queue(names, patience);
    for (Array& array : arrays_) {
        for (auto& [index, task] : array.tasks) {
            if (task.completed) continue;
            task.report = queue[{array.folder.name(), index}];
            task.doubtful &= task.report.state.empty();
            if (task.report.state == "COMPLETED") task.completed = awake_time();
        }
    }
}

void JobArrays::collect(const Deliver& deliver) {
    for (Array& array : arrays_) {
        for (const auto& [index, file] : array.folder.inbox()) {
            if (!array.read.insert(file).second) continue;
            array.folder.move_logs(index, play_.folder);
            const auto task = array.tasks.find(index);
            if (task != array.tasks.end() && ArrayFolder::is_sign_off(file)) {
                task->second.report.state = "COMPLETED";
                task->second.completed = awake_time();
                task->second.doubtful = false;
            }
            for (const UnitRecord& record : ArrayFolder::records_in(file)) {
                if (task != array.tasks.end()) task->second.progressed = true;
                deliver(record);
            }
        }
    }
}

std::vector<Task> JobArrays::take_ended(const std::function<bool(const Task&)>& is_over) {
    std::vector<Task> ended;
    for (Array& array : arrays_) {
        std::erase_if(array.tasks, [&](const auto& indexed) {
            const auto& [index, task] = indexed;
            if (!task.report.ended() || !is_over(task)) return false;
            array.folder.move_logs(index, play_.folder);
            ended.emplace_back(task).output = array.folder.output(index);
            return true;
        });
    }
    return ended;
}

void JobArrays::recall(const Deliver& deliver) {
    bool cancelled = true;
    for (const Array& array : arrays_) {
        if (!array.tasks.empty()) cancelled &= try_to_cancel(array.folder);
    }
    try {
        bool running = cancelled && size() > 0;
        for (const Milliseconds pause : recall_pauses) {
            if (!running) break;
            std::this_thread::sleep_for(pause);
            look(Patience::brief);
            running = false;
            each([&](const Task& task) { running |= !task.report.ended(); });
        }
    } catch (const MachineError&) {  // NOLINT(bugprone-empty-catch): what has come in by now will do
    }
    collect(deliver);
    for (Array& array : arrays_) {
        for (const auto& [index, task] : std::exchange(array.tasks, {})) array.folder.move_logs(index, play_.folder);
    }
}

void JobArrays::sweep() {
    arrays_.remove_if([](Array& array) {
        std::erase_if(array.read, [](const Path& file) {
            std::error_code error;
            return std::filesystem::remove(file, error);
        });
        if (array.tasks.empty()) array.folder.remove();
        return array.tasks.empty();
    });
}

int JobArrays::size() const {
    std::size_t tasks = 0;
    for (const Array& array : arrays_) tasks += array.tasks.size();
    return static_cast<int>(tasks);
}

void JobArrays::each(const std::function<void(const Task&)>& visit) const {
    for (const Array& array : arrays_) {
        for (const auto& [index, task] : array.tasks) visit(task);
    }
}

}  // namespace arbitro::slurm
