#pragma once

#include "referee/entries/build/build.hpp"
#include "referee/tournament/tournament_file.hpp"
#include "results/store.hpp"

namespace arbitro {

/// Checks a spec, builds its entries and makes its store in `folder`. It never overwrites a tournament. Returns the
/// folder's lock.
Fd create_tournament(TournamentSpec spec, const Path& folder, const BuildSettings& build, const Context& context);

/// A tournament remembers its --sandbox, so that a plain `resume` treats the bots as the run before it did.
void put_sandbox_mode(Store& store, SandboxMode mode);
SandboxMode sandbox_mode_in(const Store& store);

}  // namespace arbitro
