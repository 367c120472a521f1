#pragma once

#include <string_view>
#include <vector>

#include "base/context.hpp"
#include "bots/solver/tree.hpp"

namespace arbitro {

/// How games would go if each side's number of guesses were drawn from its own histogram.
struct RaceOdds {
    std::string_view opponent;
    int opponent_secrets = 0;  ///< How many the opponent's histogram rests on.
    double win = 0;
    double tie = 0;
    double loss = 0;

    /// Of the decided games; a half if there are none.
    double win_share() const { return win + loss == 0 ? 0.5 : win / (win + loss); }
};

/// Against each house bot, which plays every secret in this process, or a sample of them in a large variant.
std::vector<RaceOdds> odds_against_house(const solver::Space& space, const solver::GuessCounts& counts,
                                         std::uint64_t seed, int jobs, const Context& context);

}  // namespace arbitro
