#pragma once

#include <span>

#include "bots/sdk/bot.hpp"

namespace arbitro::solver {

/// In guesses, of a game whose secret was drawn evenly. It is the luck of brackets/match/luck.hpp, of those clues
/// before which the codes that fit can be listed or evenly sampled, so its mean is 0. It takes about as long as the
/// game did.
double estimated_luck(const Variant& variant, std::span<const sdk::Turn> turns, Random& random);

}  // namespace arbitro::solver
