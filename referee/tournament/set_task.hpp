#pragma once

// A tournament's task.

#include "referee/entries/build/build.hpp"
#include "referee/tournament/tournament_file.hpp"
#include "results/store.hpp"

namespace arbitro {

/// A harness with which no entry gets through one game is the teacher's error: throws InputError. The entries are
/// built.
void try_harness(const TournamentSpec& spec, const Path& folder, SandboxMode mode, const Context& context);

void put_task(Store& store, const Path& folder, const Task& task);
/// For the entries that a ruling brings.
Task task_in(const Store& store, const Path& folder);

}  // namespace arbitro
