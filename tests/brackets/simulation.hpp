#pragma once

// Tournaments played without programs.

#include <functional>
#include <string>

#include "brackets/bracket.hpp"
#include "protocol/random.hpp"

namespace arbitro::simulation {

/// Entrants "e0", "e1" and so on.
Setup field_of(FormatKind format, int entrants, int seed = 0);

using Play = std::function<MatchResult(const Bracket&, MatchId)>;

MatchResult scored(int first_won, int next_won, int tied = 0);
MatchResult fault_by(int player);
/// Results that depend on the match's place alone. Each player has a fault in about `faults_in_100` matches.
Play by_chance(int faults_in_100);
/// The entrant listed earlier wins every game.
MatchResult by_seniority(const Bracket& bracket, MatchId id);

/// Plays until the end, or for `most` matches. `order` shuffles each phase.
void play_on(Bracket& bracket, const Play& play, std::uint64_t order = 0, int most = 1'000'000);
Bracket played(const Setup& setup, const Play& play, std::uint64_t order = 0);

/// Every draw, result and row, by name.
std::string story_of(const Bracket& bracket);
Standing row_of(const Bracket& bracket, EntrantId entrant);

}  // namespace arbitro::simulation
