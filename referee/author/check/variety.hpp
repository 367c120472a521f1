#pragma once

// Whether a bot's secrets and opening guesses are random, and if they are not, why.

#include "referee/author/check/check_games.hpp"

namespace arbitro {

struct Variety {
    struct Finding {
        bool ok = true;
        std::string detail;
    };

    Finding secrets;
    Finding openings;
    Finding seed;
    std::optional<FaultReport> failure;  ///< If there is one, nothing was found.
};

/// Goes on from the games that `games` has played. A bot that draws evenly fails each finding less than once in a
/// million.
Variety judge_variety(CheckGames& games, const Variant& variant);

}  // namespace arbitro
