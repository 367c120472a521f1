#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "referee/tournament/executor.hpp"
#include "results/ledger.hpp"

namespace arbitro {

struct RunOptions {
    /// Replaces the mode that the tournament remembers.
    std::optional<SandboxMode> sandbox;
    /// Plays the units. The settings outlive what it returns.
    std::function<std::unique_ptr<Executor>(PlaySettings&, const Context&)> make_executor;
    /// Stop after this many phases, the one in play included.
    std::optional<int> phases;
    /// Refuse to play if the files of an entrant that is still in have changed.
    bool check_files = true;
    /// Sees each record as it comes in, finished or not.
    std::function<void(const UnitRecord&)> on_record;
    /// Reports progress in place of the runner's own count of matches.
    std::function<void()> report_progress;
};

/// Plays on from wherever the ledger stands, and keeps the published files in step. The caller holds the folder's lock.
/// However it ends, by Interrupted or MachineError too, what was finished has been committed if that could be done.
void run_tournament(Ledger& ledger, const RunOptions& options, const Context& context);

}  // namespace arbitro
