#include "results/forfeits.hpp"

#include <fmt/core.h>

#include "results/game_lines.hpp"

namespace arbitro {
namespace {

std::string first_forfeit_in(const Ledger& ledger, MatchId id, int player) {
    std::string first;
    ledger.each_unit(id, [&](const UnitRecord& unit) {
        if (!first.empty()) return;
        for (const std::string_view line : lines_of(unit.games)) {
            const GameRecord game = parse_game_line(line).game;
            const std::optional<Fault>& fault = game.faults[game.slot.side_of(player)];
            if (!fault) continue;
            first = fmt::format("{} in match {}: {}", name_of(fault->kind), id.text(), fault->detail);
            return;
        }
    });
    return first;
}

}  // namespace

std::vector<std::string> first_forfeits(const Ledger& ledger, std::span<const Standing> rows) {
    const Setup& setup = ledger.bracket().setup();
    const CountingMatches counting(setup, rows);
    std::vector<std::string> firsts(setup.entrants.size());
    for (const Phase& phase : ledger.bracket().phases()) {
        MatchId id{.phase = phase.number};
        for (const Pairing& pairing : phase.matches) {
            ++id.match;
            if (!pairing.result || !counting.has(phase, pairing)) continue;
            for (const int player : {0, 1}) {
                std::string& first = firsts[pairing.players[player]];
                if (first.empty() && pairing.result->tallies[player].forfeited > 0)
                    first = first_forfeit_in(ledger, id, player);
            }
        }
    }
    return firsts;
}

}  // namespace arbitro
