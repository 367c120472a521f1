#pragma once

#include <array>
#include <optional>
#include <vector>

#include "brackets/match/match.hpp"
#include "brackets/setup.hpp"

namespace arbitro {

struct Pairing {
    /// The first starts the odd games. In a trial the second is `nobody`.
    std::array<EntrantId, 2> players{nobody, nobody};
    MatchPlan plan;
    std::optional<MatchResult> result;
    std::array<bool, 2> advanced{};
    /// A player has withdrawn. The match has a result of no games from the moment that it is drawn.
    bool walkover = false;

    bool involves(EntrantId entrant) const { return players[0] == entrant || players[1] == entrant; }
};

struct Phase {
    int number = 0;
    std::vector<EntrantId> byes;
    std::vector<Pairing> matches;
    /// It orders entrants that went equally far, and removes nobody.
    bool playoff = false;

    /// Not a phase of play: the one entrant left has never been started, and must show its opening to win.
    bool is_trial() const { return matches.size() == 1 && matches[0].players[1] == nobody; }
};

/// A long match is cut into ranges that can be played apart. They depend on the plan alone, so the result is the same
/// on any number of cores. The ranges after one that ends in a disqualification do not count.
std::vector<MatchPlan> ranges_of(const MatchPlan& plan);

}  // namespace arbitro
