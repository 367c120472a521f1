#pragma once

// The files through which the referee and its workers talk. Each has one writer, and appears whole or not at all.
//
//   DIR/slurm/                 private: it holds the seed
//     settings.json            the organiser's options, for `resume`
//     cluster                  SLURM_CLUSTERS, as it was when the arrays were submitted
//     arbitro-1f0c…/           one job array, under the name that Slurm knows it by
//       brief.json, task.sh    referee: what its tasks share
//       7.units                referee: task 7's work
//       7.out                  worker: what it printed
//       7/logs/, 7/screens/    worker: moved to DIR by the referee
//       inbox/7.000012.json    worker: records, which the referee stores and then removes
//       inbox/7.last.json      worker: no records, and the word that it has sent them all

#include <optional>
#include <string>
#include <vector>

#include "referee/tournament/unit.hpp"

namespace arbitro::slurm {

/// How the organiser wants the cluster used.
struct Settings {
    std::vector<std::string> sbatch;  ///< Further words for sbatch.
    std::optional<int> tasks;         ///< The most to have in the queue.
};

/// What a worker needs besides its units.
struct TaskSettings {
    PlaySettings play;  ///< With no folder.
    /// The bots' files, as found on the referee's machine. A node that lacks one must not judge.
    std::vector<Path> needed;
};

/// The folder of one job array.
class ArrayFolder {
public:
    explicit ArrayFolder(Path path) : path_(std::move(path)) {}

    const Path& path() const { return path_; }
    std::string name() const { return path_.filename(); }
    Path script() const { return path_ / "task.sh"; }
    /// A worker's folder for logs and screens.
    Path workplace(int task) const { return path_ / std::to_string(task); }

    void write(const TaskSettings& shared, const std::vector<std::vector<const Unit*>>& tasks) const;
    /// Nothing if it was never completed, or is another version's.
    std::optional<TaskSettings> task_settings() const;
    bool has_task(int task) const;
    /// None if the file is damaged.
    std::vector<UnitId> unit_ids(int task) const;
    std::vector<Unit> units(int task) const;

    void hand_in(int task, int serial, const std::vector<UnitRecord>& records) const;
    /// Says that a task has ended well, so that nobody need ask Slurm.
    void sign_off(int task) const;
    static bool is_sign_off(const Path& file) { return file.native().ends_with(".last.json"); }
    /// Each task's files in the order that it wrote them, with the task's index.
    std::vector<std::pair<int, Path>> inbox() const;
    /// None if the file is damaged, as by a node that lost power: those games are played again.
    static std::vector<UnitRecord> records_in(const Path& file);

    /// Moves the bots' logs and screens to the tournament's folder.
    void move_logs(int task, const Path& folder) const;
    /// The end of what a task printed. Nothing if it never reached this folder.
    std::optional<std::string> output(int task) const;
    void remove() const;

private:
    Path units_file(int task) const { return path_ / (std::to_string(task) + ".units"); }

    Path path_;
};

/// DIR/slurm. The caller holds DIR's lock.
class Spool {
public:
    explicit Spool(const Path& folder)
        : path_(std::filesystem::weakly_canonical(std::filesystem::absolute(folder)) / "slurm") {}

    /// Nothing unless the tournament is being played on Slurm.
    std::optional<Settings> settings() const;
    void put_settings(const Settings& settings) const;
    void forget_settings() const;
    bool in_use() const { return std::filesystem::exists(path_ / "settings.json"); }

    /// The one that the arrays are on, or if there are none, the one that the environment names.
    std::string cluster() const;
    void put_cluster(const std::string& name) const;

    std::vector<ArrayFolder> arrays() const;
    /// Under a name that no job has had.
    ArrayFolder new_array() const;

private:
    Path path_;
};

}  // namespace arbitro::slurm
