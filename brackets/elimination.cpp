#include "brackets/elimination.hpp"

#include <algorithm>

namespace arbitro {

std::optional<Phase> Elimination::draw(int number) {
    if (playoff_) {
        playoff_->disqualify(rows_);
        return std::nullopt;
    }
    const std::vector<EntrantId> field = field_in_draw_order(number);
    if (field.size() == 1 && !started_[field[0]] && setup_.rules.on_fault == OnFault::disqualify) {
        return Phase{.number = number, .matches = {Pairing{.players = {field[0], nobody}}}};
    }
    std::optional<Phase> phase = field.size() < 2 ? std::nullopt : draw_among(number, field);
    if (!phase) return draw_playoff(number);
    for (const EntrantId entrant : field) rows_[entrant].phase = number;
    return phase;
}

std::optional<Phase> Elimination::draw_playoff(int number) {
    if (setup_.options.playoff_games <= 0) return std::nullopt;
    const std::vector<Standing> rows = standings();
    // The title is a prize, even where none is listed.
    const std::size_t prizes = std::max<std::size_t>(setup_.prizes.size(), 1);
    std::size_t claimed = 0;
    Phase phase{.number = number, .playoff = true};
    for (auto row = rows.begin(); row != rows.end() && !row->struck_off() && claimed < prizes;) {
        std::vector<EntrantId> group;
        const Standing& first = *row;
        for (; row != rows.end() && row->status == first.status && row->phase == first.phase; ++row) {
            group.push_back(row->entrant);
            if (!setup_.entrants[row->entrant].exhibition) ++claimed;
        }
        if (group.size() < 2 || phase.matches.size() + pairs_among(group.size()) > max_pairings) continue;
        for (const EntrantId entrant : group) rows_[entrant].half_points = 0;
        pair_all(group, plan_for_points(setup_.rules, setup_.options.playoff_games), phase.matches);
    }
    if (phase.matches.empty()) return std::nullopt;
    playoff_.emplace();
    return phase;
}

void Elimination::settle(MatchId id, Pairing& pairing) {
    if (playoff_) return playoff_->add(id, pairing);
    const bool trial = pairing.players[1] == nobody;
    for (int player = 0; player < (trial ? 1 : 2); ++player) {
        Standing& row = rows_[pairing.players[player]];
        row.tally += pairing.result->tallies[player];
        row.fault = pairing.result->faults[player];
        if (row.fault) {
            row.status = EntrantStatus::disqualified;
            if (!trial) row.fault_match = id;
        } else if (!trial && !pairing.walkover && !row.struck_off() && is_knocked_out(pairing, player)) {
            row.status = EntrantStatus::eliminated;
        }
        pairing.advanced[player] = row.status == EntrantStatus::active;
        if (!pairing.walkover) started_[row.entrant] = true;
    }
}

std::vector<Standing> Elimination::standings() const {
    using namespace criteria;
    std::vector<Standing> rows = rows_;
    if (playoff_) playoff_->credit(rows);
    for (Standing& row : rows) {
        if (row.struck_off()) row.half_points.reset();
    }
    sort_standings(rows, std::array{fault, withdrawn, survived, phase, playoff, mean_guesses, win_share, lot});
    return rows;
}

}  // namespace arbitro
