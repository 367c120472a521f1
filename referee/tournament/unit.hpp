#pragma once

#include <algorithm>

#include "referee/games/sitting.hpp"
#include "results/store.hpp"

namespace arbitro {

/// A match, or a range of a long one: with the PlaySettings, all that it takes to play it.
struct Unit {
    UnitId id;
    MatchPlan plan;
    bool trial = false;  ///< Only the first player's opening is tried.
    std::array<std::string, 2> names;
    std::array<Program, 2> programs;
    /// Its games from before an interruption.
    UnitRecord so_far;
    std::string seed;  ///< Of its games.

    /// Such a unit is played alone, and by the referee itself.
    bool needs_operator() const { return std::ranges::count(programs, Program::Kind::console, &Program::kind) > 0; }
};

/// What all of a tournament's units share.
struct PlaySettings {
    Rules rules;
    Path folder;  ///< For logs/ and screens/.
    SandboxMode sandbox = SandboxMode::on;
    HiddenPaths hidden;
    /// A line that a bot printed may name its author, so no fault quotes one.
    bool pseudonyms = false;
    /// How many there have been. Work that was handed out before one is not taken up.
    std::size_t rulings = 0;
    /// Tests put in scripted seats. Other machines always use the real ones.
    SeatMaker seat_for = make_seat;
};

}  // namespace arbitro
