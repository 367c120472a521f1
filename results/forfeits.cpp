#include "results/forfeits.hpp"

#include <fmt/core.h>

#include "results/game_lines.hpp"

namespace arbitro {
namespace {

void count_forfeits(const Pairing& pairing, const UnitRecord& unit, std::vector<Forfeits>& forfeits) {
    for (const GameLine& line : parse_game_lines(unit.games)) {
        for (const Side side : both_sides) {
            const std::optional<Fault>& fault = line.game.faults[side];
            Forfeits& own = forfeits[pairing.players[line.game.slot.player(side)]];
            if (!fault || ++own.games > 1) continue;
            own.first = fmt::format("{} in match {}: {}", name_of(fault->kind), line.match.text(), fault->detail);
        }
    }
}

}  // namespace

std::vector<Forfeits> forfeits_of(const Ledger& ledger, std::span<const Standing> rows) {
    const Setup& setup = ledger.bracket().setup();
    if (setup.rules.on_fault != OnFault::forfeit_game) return {};
    std::vector<bool> struck_off(rows.size());
    for (const Standing& row : rows) struck_off[row.entrant] = row.struck_off();

    std::vector<Forfeits> forfeits(rows.size());
    for (const Phase& phase : ledger.bracket().phases()) {
        const bool for_points = phase.playoff || setup.traits().for_points;
        MatchId id{.phase = phase.number};
        for (const Pairing& pairing : phase.matches) {
            ++id.match;
            if (!pairing.result) continue;
            if (for_points && (struck_off[pairing.players[0]] || struck_off[pairing.players[1]])) continue;
            ledger.each_unit(id, [&](const UnitRecord& unit) { count_forfeits(pairing, unit, forfeits); });
        }
    }
    return forfeits;
}

}  // namespace arbitro
