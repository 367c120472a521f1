#include "brackets/round_robin.hpp"

namespace arbitro {

MatchPlan plan_for_points(const Rules& rules, int games) {
    return {.last_game = games, .replay_ties = false, .whole = rules.give_up_after > 0 || rules.is_exam()};
}

void pair_all(std::span<const EntrantId> entrants, const MatchPlan& plan, std::vector<Pairing>& matches) {
    const std::size_t count = entrants.size();
    for (std::size_t gap = 1; 2 * gap <= count; ++gap) {
        // Halfway round the circle, going on from the middle would give each pair again.
        const std::size_t firsts = 2 * gap == count ? gap : count;
        for (std::size_t first = 0; first < firsts; ++first) {
            matches.push_back({{entrants[first], entrants[(first + gap) % count]}, plan});
        }
    }
}

void PointsTable::add(MatchId id, const Pairing& pairing) {
    played_.push_back({pairing.players, pairing.result->tallies});
    for (const int player : {0, 1}) {
        if (const auto& fault = pairing.result->faults[player]) faults_[{id, pairing.players[player]}] = *fault;
    }
}

void PointsTable::disqualify(std::vector<Standing>& rows) const {
    for (const auto& [where, fault] : faults_) {
        Standing& row = rows[where.second];
        if (row.fault) continue;
        row.status = EntrantStatus::disqualified;
        row.fault = fault;
        row.fault_match = where.first;
    }
}

void PointsTable::credit(std::vector<Standing>& rows) const {
    for (const auto& [players, tallies] : played_) {
        if (rows[players[0]].struck_off() || rows[players[1]].struck_off()) continue;
        for (const int player : {0, 1}) {
            Standing& row = rows[players[player]];
            row.tally += tallies[player];
            if (row.half_points) *row.half_points += half_points_of(tallies[player]);
        }
    }
}

}  // namespace arbitro
