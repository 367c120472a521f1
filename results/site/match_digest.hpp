#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "brackets/match/record.hpp"

namespace arbitro {

/// What an entrant's page needs from the games of one match. Pairs are in the order of the match's players.
struct MatchDigest {
    static constexpr std::size_t max_forfeits = 20;

    struct Forfeit {
        GameSlot slot;
        Fault fault;
    };

    /// In how many games a player found the code with 1, 2, 3… guesses.
    std::array<std::vector<std::int64_t>, 2> found_in;
    std::array<std::vector<Forfeit>, 2> forfeits;  ///< The first `max_forfeits` of each.
    int last_game = 0;

    void add(const GameRecord& game);
};

}  // namespace arbitro
