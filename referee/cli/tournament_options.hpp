#pragma once

// What `run`, `schedule` and `resume` share.

#include "referee/cli/command.hpp"
#include "referee/tournament/runner.hpp"
#include "referee/tournament/tournament_file.hpp"

namespace arbitro {

/// What is played: the entrants, the format and the rules.
Options creation_options();
/// How it is played. These change no result, and may differ from one `resume` to the next.
Options running_options();

/// Creates the tournament that the arguments describe in the folder of --out. Returns the folder's lock.
Fd create_from(const Arguments& arguments, const Context& context);
/// The same for one whose format and entrants are settled. The other options override it.
Fd create_from(TournamentSpec spec, const Arguments& arguments, const Context& context);

RunOptions run_options_from(const Arguments& arguments);

/// Calls `play`. If a signal or the machine's failure stops it, says how to carry on with the folder's tournament.
int resumably(const Path& folder, const std::function<int()>& play);

/// Plays on, resumably, and prints the table.
int run_and_report(const Path& folder, const RunOptions& options, const Context& context);
/// Plays on with a head-to-head match, and prints its report. On standard error goes what helps next: a faulty bot's
/// last lines and log, and, if the folder is `kept`, how to replay or resume.
int play_match_and_report(const Path& folder, const RunOptions& options, bool kept, bool as_json,
                          const Context& context);

}  // namespace arbitro
