#pragma once

#include "referee/tournament/executor.hpp"
#include "referee/tournament/slurm/spool.hpp"

namespace arbitro {

/// Where to play. Left unsaid, a tournament stays where it was last played, so that a plain `resume` finds its jobs and
/// does not start playing on a login node.
struct ExecutorChoice {
    bool local = false;
    std::optional<slurm::Settings> on_slurm;
    /// Units at once here, or tasks in the cluster's queue.
    std::optional<int> jobs;

    std::unique_ptr<Executor> operator()(const PlaySettings& play, const Context& context) const;
};

}  // namespace arbitro
