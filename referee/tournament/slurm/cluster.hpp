#pragma once

// Slurm's own commands: sbatch, squeue, scancel, scontrol and sinfo.

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "base/context.hpp"

namespace arbitro::slurm {

/// What squeue says of one task.
struct TaskReport {
    std::string job;     ///< "812_3"
    std::string state;   ///< "PENDING", "TIMEOUT"…
    std::string node;    ///< Empty until it has one.
    std::string reason;  ///< Why it is pending.

    /// Also true of an empty report.
    bool ended() const;
};

/// By the array's name and the task's index. Slurm forgets a task some minutes after its end.
using Queue = std::map<std::pair<std::string, int>, TaskReport>;

/// Throws a MachineError that names the first of Slurm's commands that is not on the PATH.
void require_commands();
/// Throws InputError if an organiser's word for sbatch would take the jobs out of the referee's hands.
void check_sbatch_word(const std::string& word);

/// How long to wait for a command. While winding up, after Ctrl-C perhaps, it is brief and cannot be interrupted.
enum class Patience { until_interrupted, brief };

/// An array is known by a name that is chosen before it is submitted, so there is no moment at which a referee that
/// is killed leaves a job that the next one cannot find. A command that fails is a MachineError.
class Cluster {
public:
    /// What the cluster allows, and has.
    struct Limits {
        int array_tasks = 1001;  ///< 0 where arrays are disabled.
        int cores = 1;
    };

    /// `name` is for SLURM_CLUSTERS, and empty for the login node's own cluster.
    Cluster(std::string name, std::stop_token stop) : name_(std::move(name)), stop_(std::move(stop)) {}

    const std::string& name() const { return name_; }

    Limits limits() const;
    /// Runs a script and its arguments as the tasks from 0 to `tasks` - 1; as a plain job if `tasks` is 0.
    void submit(const std::string& name, int tasks, const std::vector<std::string>& options,
                const std::vector<std::string>& script) const;
    Queue queue(const std::vector<std::string>& names, Patience patience) const;
    /// With Patience::brief.
    void cancel(const std::string& name) const;

private:
    /// Its standard output.
    std::string run(std::vector<std::string> words, Patience patience = Patience::until_interrupted) const;

    std::string name_;
    std::stop_token stop_;
};

}  // namespace arbitro::slurm
