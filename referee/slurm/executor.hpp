#pragma once

#include <memory>

#include "referee/slurm/spool.hpp"
#include "referee/tournament/executor.hpp"

namespace arbitro::slurm {

/// Plays units as job arrays, whose workers open the sandbox that `sandbox` asks for. The venue must outlive it.
std::unique_ptr<Executor> make_executor(const Venue& venue, const Settings& settings);

/// For a tournament that is leaving the cluster: cancels its jobs and takes in what they played, then lets `next` play.
std::unique_ptr<Executor> after_recall(const Venue& venue, std::unique_ptr<Executor> next);

/// Throws the InputError that says why a `console` entrant cannot play on a cluster.
[[noreturn]] void refuse_console(const std::string& name);

}  // namespace arbitro::slurm
