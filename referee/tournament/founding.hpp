#pragma once

#include "referee/sandbox/sandbox.hpp"
#include "referee/tournament/tournament_file.hpp"

namespace arbitro {

/// Checks a proposal, builds its entries and makes its store in `folder`. It never overwrites a tournament. Returns the
/// folder's lock.
Fd found_tournament(Proposal proposal, const Path& folder, SandboxMode sandbox, int jobs);

}  // namespace arbitro
