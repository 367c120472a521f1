#pragma once

#include "referee/cli/command.hpp"
#include "referee/slurm/spool.hpp"
#include "referee/tournament/executor.hpp"

namespace arbitro::slurm {

/// Where to play, by --executor and the options that go with it. Left unsaid, a tournament stays where it was last
/// played, so that a plain `resume` finds its jobs and does not start playing on a login node.
class ExecutorChoice {
public:
    static Options options();

    /// Throws InputError, or MachineError if Slurm is asked for and its commands are missing.
    explicit ExecutorChoice(const Arguments& arguments);

    /// Nothing unless the command line itself asks for Slurm.
    const std::optional<Settings>& asked_for() const { return asked_for_; }
    /// Nothing if the tournament in this folder is to be played locally.
    std::optional<Settings> settings_for(const Path& folder) const;
    std::unique_ptr<Executor> make_executor(const Venue& venue) const;

private:
    bool local_;
    std::optional<Settings> asked_for_;
    std::optional<int> tasks_;
    int jobs_;
};

}  // namespace arbitro::slurm
