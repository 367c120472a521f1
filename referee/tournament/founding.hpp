#pragma once

#include "referee/sandbox/sandbox.hpp"
#include "referee/tournament/tournament_file.hpp"
#include "results/store.hpp"

namespace arbitro {

/// Checks a proposal, builds its entries and makes its store in `folder`. It never overwrites a tournament. Returns the
/// folder's lock.
Fd found_tournament(Proposal proposal, const Path& folder, SandboxMode sandbox, int jobs);

/// A tournament remembers its --sandbox, so that a plain `resume` treats the bots as the run before it did.
void put_sandbox_mode(Store& store, SandboxMode mode);
SandboxMode sandbox_mode_in(const Store& store);

}  // namespace arbitro
