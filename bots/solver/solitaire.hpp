#pragma once

// Counting a bot's guesses takes an opponent that never wins and never seems close.

#include <cstdint>

#include "bots/solver/space.hpp"

namespace arbitro::solver {

/// A miss to play over and over against this secret: of the lowest codes with each clue, the one that leaves the most.
Turn idle_turn(const Space& space, const Code& secret);

/// Plays a bot in this process as the starter against that opponent.
class Solitaire {
public:
    /// The bot gets the same seed in every game.
    Solitaire(const Space& space, sdk::Bot& bot, std::uint64_t seed) : space_(space), bot_(bot), seed_(seed) {}

    /// For a bot that always finds it in the end.
    int guesses_to_find(const Code& secret);

private:
    const Space& space_;
    sdk::Bot& bot_;
    std::uint64_t seed_;
    sdk::Position position_;
    Turn idle_;
};

}  // namespace arbitro::solver
