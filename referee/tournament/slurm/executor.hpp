#pragma once

#include <memory>

#include "referee/tournament/executor.hpp"
#include "referee/tournament/slurm/spool.hpp"

namespace arbitro::slurm {

/// Plays units as job arrays, whose workers open their own sandboxes. `play` must outlive it.
std::unique_ptr<Executor> make_executor(const PlaySettings& play, const Settings& settings, const Context& context);

/// For a tournament that is leaving the cluster: cancels its jobs and takes in what they played, then lets `next` play.
std::unique_ptr<Executor> after_recall(const PlaySettings& play, std::unique_ptr<Executor> next,
                                       const Context& context);

/// Throws the InputError that says why a `console` entrant cannot play on a cluster.
[[noreturn]] void refuse_console(const std::string& name);

}  // namespace arbitro::slurm
