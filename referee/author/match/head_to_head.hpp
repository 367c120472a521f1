#pragma once

// A head-to-head match: a gauntlet of two, watched game by game.

#include <array>
#include <optional>
#include <string>

#include "referee/author/match/scoreboard.hpp"
#include "referee/games/fault_report.hpp"
#include "referee/tournament/runner.hpp"

namespace arbitro::head_to_head {

struct Result {
    std::array<std::string, 2> names;
    std::optional<Sprt> sprt;
    Scoreboard board;
    /// Those of the board's forfeit, or of failed builds.
    std::array<std::optional<FaultReport>, 2> faults;
    bool interrupted = false;
    /// None if interrupted, since it stays secret until the end.
    std::optional<std::string> seed;

    bool faulted() const { return faults[0] || faults[1]; }
};

/// Makes the match in a folder stop at the verdict of a test, written as for Sprt::parse.
void set_test(const Path& folder, std::string_view test);
/// Whether the tournament in a folder is a match that only play() can end in the right place.
bool awaits_verdict(const Path& folder);

/// Plays on from wherever the match in a folder stands, to its end or to a stop. A verdict leaves a finished
/// tournament of just the games that led to it. The caller holds the folder's lock.
Result play(const Path& folder, RunOptions options, const Context& context);

}  // namespace arbitro::head_to_head
