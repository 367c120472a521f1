#pragma once

// A game on record, for a person to read.

#include <optional>

#include "bots/solver/advice.hpp"
#include "results/game_lines.hpp"

namespace arbitro {

class GameWriter {
public:
    struct Style {
        bool colour = false;
        /// Suggests better guesses, which takes a moment for each.
        bool advice = true;
        /// Under `relabel`, shows each guess as its bot printed it too.
        bool printed = false;
    };

    /// Without even odds it shows neither the codes left nor advice.
    GameWriter(const Rules& rules, Style style) : style_(style) {
        if (rules.has_even_odds()) adviser_.emplace(space_.emplace(rules.variant));
    }

    /// Each guess with its clue, the codes that it left and its time; then the faults and the result. The guesses of
    /// `unadvised` get no advice.
    std::string text(const GameLine& line, std::string_view unadvised = {}) const;

private:
    /// For each move: the guess and its clue, the codes left, a better guess, and the time.
    std::vector<std::array<std::string, 4>> cells_of(const GameRecord& game, Side side, bool advise) const;

    Style style_;
    std::optional<solver::Space> space_;
    std::optional<solver::Adviser> adviser_;
};

}  // namespace arbitro
