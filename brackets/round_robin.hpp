#pragma once

// What leagues, gauntlets and playoffs share: matches of a fixed length, for points.

#include <map>
#include <span>
#include <vector>

#include "brackets/standing.hpp"

namespace arbitro {

inline constexpr std::size_t max_pairings = 200'000;

/// The most games in a match that cannot be played in ranges.
inline constexpr int max_whole_match = 10'000;

constexpr std::size_t pairs_among(std::size_t entrants) {
    return entrants * (entrants - 1) / 2;
}

constexpr std::int64_t half_points_of(const Tally& tally) {
    return 2 * tally.won + tally.tied;
}

/// Ties are not replayed.
MatchPlan plan_for_points(const Rules& rules, int games);

/// Appends a match for every pair. With the entrants in a circle, each meets the next, then the next but one, and so
/// on: all get through their matches at one pace, and each is first in half of them.
void pair_all(std::span<const EntrantId> entrants, const MatchPlan& plan, std::vector<Pairing>& matches);

/// The results of a phase that is played for points.
class PointsTable {
public:
    void add(MatchId id, const Pairing& pairing);
    /// Ends the phase, which is when a fault disqualifies. An entrant's fault is that of its lowest match.
    void disqualify(std::vector<Standing>& rows) const;
    /// Adds the games and points of every match that counts to rows that are in the order of EntrantId.
    void credit(std::vector<Standing>& rows) const;

private:
    struct Played {
        std::array<EntrantId, 2> players;
        std::array<Tally, 2> tallies;
    };

    std::vector<Played> played_;
    std::map<std::pair<MatchId, EntrantId>, Fault> faults_;
};

}  // namespace arbitro
