#pragma once

// A game on record, for a person to read.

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

    GameWriter(const Variant& variant, Style style) : style_(style), space_(variant), adviser_(space_) {}

    /// Each guess with its clue, the codes that it left and its time; then the faults and the result. The guesses of
    /// `unadvised` get no advice.
    std::string text(const GameLine& line, std::string_view unadvised = {}) const;

private:
    /// For each move: the guess and its clue, the codes left, a better guess, and the time.
    std::vector<std::array<std::string, 4>> cells_of(const GameRecord& game, Side side, bool advise) const;

    Style style_;
    solver::Space space_;
    solver::Adviser adviser_;
};

}  // namespace arbitro
