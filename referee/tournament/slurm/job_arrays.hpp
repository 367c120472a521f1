#pragma once

#include <functional>
#include <list>
#include <map>
#include <set>

#include "referee/tournament/slurm/cluster.hpp"
#include "referee/tournament/slurm/spool.hpp"

namespace arbitro::slurm {

/// A task that has been submitted, and has not been seen to end.
struct Task {
    std::vector<UnitId> units;
    TaskReport report;        ///< The latest. Its state is empty if Slurm knows no such task.
    bool progressed = false;  ///< It has handed in a game.
    bool doubtful = false;    ///< Its sbatch failed, and Slurm has not been seen to have it.
    /// When it was first seen to have ended well.
    std::optional<Duration> completed;
    /// What it printed, once it has ended. Nothing if it never reached its folder.
    std::optional<std::string> output;
};

/// A tournament's job arrays, as Slurm's queue and the spool together show them.
class JobArrays {
public:
    using Deliver = std::function<void(const UnitRecord&)>;

    JobArrays(const PlaySettings& play, const Context& context)
        : play_(play), observer_(context.observer), spool_(play.folder), cluster_(spool_.cluster(), context.stop) {}

    const Cluster& cluster() const { return cluster_; }

    /// Takes over the arrays of an earlier referee, but cancels unread those from before a ruling.
    void adopt();
    /// One array, or with `as_array` false one plain job. Returns what sbatch said, if it failed.
    std::optional<std::string> submit(const TaskSettings& shared, const std::vector<std::vector<const Unit*>>& tasks,
                                      const std::vector<std::string>& options, bool as_array);

    /// Asks Slurm how each task stands.
    void look(Patience patience = Patience::until_interrupted);
    /// Delivers the records that have come in, moves their logs, and notes the tasks that have signed off.
    void collect(const Deliver& deliver);
    /// Forgets and returns the tasks that are over. Call collect() between look() and this. A task that is newer than
    /// the last look seems to have ended.
    std::vector<Task> take_ended(const std::function<bool(const Task&)>& is_over);
    /// Cancels every task, gives them a moment to hand in what they have, and collects it.
    void recall(const Deliver& deliver);
    /// Removes the files that have been dealt with. The store should have committed since.
    void sweep();

    int size() const;
    void each(const std::function<void(const Task&)>& visit) const;

private:
    struct Array {
        ArrayFolder folder;
        std::map<int, Task> tasks;
        std::set<Path> read;
    };

    bool try_to_cancel(const ArrayFolder& array) const;

    const PlaySettings& play_;
    Observer& observer_;
    Spool spool_;
    Cluster cluster_;
    std::list<Array> arrays_;
};

}  // namespace arbitro::slurm
