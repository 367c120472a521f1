#include "referee/tournament/slurm/jobs.hpp"

#include <fmt/core.h>

#include <thread>

#include "referee/process/clock.hpp"

namespace arbitro::slurm {
namespace {

/// For a cancelled worker to write its last file.
constexpr Duration recall_limit = std::chrono::seconds(5);

}  // namespace

bool Jobs::try_to_cancel(const ArrayFolder& array) const {
    try {
        cluster_.cancel(array.name());
        return true;
    } catch (const MachineError& error) {
        observer_.note(
            fmt::format("warning: could not cancel jobs; try \"scancel --name={}\": {}", array.name(), error.what()));
        return false;
    }
}

void Jobs::adopt() {
    for (const ArrayFolder& folder : spool_.arrays()) {
        // Every ruling changes the seed of play.
        if (const std::optional<TaskSettings> shared = folder.task_settings();
            !shared || shared->play.seed != play_.seed) {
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

void Jobs::submit(const TaskSettings& shared, const std::vector<std::vector<const Unit*>>& tasks,
                  const std::vector<std::string>& options, bool as_array) {
    static const Path arbitro = std::filesystem::canonical("/proc/self/exe");
    const ArrayFolder folder = spool_.new_array();
    folder.write(shared, tasks);
    // It is on the list first, since an sbatch that fails or is interrupted may have got through all the same.
    Array& array = arrays_.emplace_back(Array{folder});
    const int count = static_cast<int>(tasks.size());
    for (int task = 0; task < count; ++task) {
        for (const Unit* unit : tasks[task]) array.tasks[task].units.push_back(unit->id);
    }
    cluster_.submit(folder.name(), as_array ? count : 0, options,
                    {folder.script(), arbitro, folder.path(), as_array ? "array" : "job"});
}

void Jobs::look(Patience patience) {
    std::vector<std::string> names;
    for (const Array& array : arrays_) {
        if (!array.tasks.empty()) names.push_back(array.folder.name());
    }
    if (names.empty()) return;
    Queue queue = cluster_.queue(names, patience);
    for (Array& array : arrays_) {
        for (auto& [index, task] : array.tasks) {
            task.report = queue[{array.folder.name(), index}];
            if (task.report.state == "COMPLETED" && !task.completed) task.completed = awake_time();
        }
    }
}

void Jobs::collect(const Deliver& deliver) {
    for (Array& array : arrays_) {
        for (const auto& [index, file] : array.folder.inbox()) {
            if (!array.read.insert(file).second) continue;
            array.folder.move_logs(index, play_.folder);
            for (const UnitRecord& record : ArrayFolder::records_in(file)) {
                if (const auto task = array.tasks.find(index); task != array.tasks.end())
                    task->second.progressed = true;
                deliver(record);
            }
        }
    }
}

std::vector<Task> Jobs::take_ended(const std::function<bool(const Task&)>& is_over) {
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

void Jobs::recall(const Deliver& deliver) {
    bool cancelled = true;
    for (const Array& array : arrays_) {
        if (!array.tasks.empty()) cancelled &= try_to_cancel(array.folder);
    }
    try {
        const Duration deadline = awake_time() + recall_limit;
        for (bool running = cancelled && size() > 0; running && awake_time() < deadline;) {
            std::this_thread::sleep_for(Milliseconds(250));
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

void Jobs::sweep() {
    arrays_.remove_if([](Array& array) {
        std::erase_if(array.read, [](const Path& file) {
            std::error_code error;
            return std::filesystem::remove(file, error);
        });
        if (array.tasks.empty()) array.folder.remove();
        return array.tasks.empty();
    });
}

int Jobs::size() const {
    std::size_t tasks = 0;
    for (const Array& array : arrays_) tasks += array.tasks.size();
    return static_cast<int>(tasks);
}

void Jobs::each(const std::function<void(const Task&)>& visit) const {
    for (const Array& array : arrays_) {
        for (const auto& [index, task] : array.tasks) visit(task);
    }
}

}  // namespace arbitro::slurm
