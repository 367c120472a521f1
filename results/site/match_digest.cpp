#include "results/site/match_digest.hpp"

namespace arbitro {

void MatchDigest::add(const GameRecord& game) {
    last_game = std::max(last_game, game.slot.game);
    for (const Side side : both_sides) {
        const int player = game.slot.player(side);
        if (game.faults[side] && forfeits[player].size() < max_forfeits)
            forfeits[player].push_back({game.slot, *game.faults[side]});
        if (!game.found_code(side)) continue;
        found_in[player].resize(std::max(found_in[player].size(), game.moves[side].size()));
        ++found_in[player][game.moves[side].size() - 1];
    }
}

}  // namespace arbitro
