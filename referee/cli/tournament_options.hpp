#pragma once

// What `run`, `schedule` and `resume` share.

#include "referee/cli/command.hpp"
#include "referee/tournament/runner.hpp"

namespace arbitro {

/// What is played: the entrants, the format and the rules.
Options founding_options();
/// How it is played. These change no result, and may differ from one `resume` to the next.
Options running_options();

/// Founds the tournament that the arguments describe in the folder of --out. Returns the folder's lock.
Fd found_from(const Arguments& arguments);

RunOptions run_options_from(const Arguments& arguments);

/// Calls `play`. If a signal or the machine's failure stops it, says how to carry on with the folder's tournament.
int resumably(const Path& folder, const std::function<int()>& play);

/// Plays on, resumably, and prints the table.
int run_and_report(const Path& folder, const RunOptions& options);

}  // namespace arbitro
