#pragma once

// A game is won by the player who needs fewer guesses, so the best guess depends on how close the opponent is: gamble
// on a hit when it is about to finish, and play safe when it is far. All that is known of the opponent is its *stage*,
// a range for the number of codes that fit the clues it has had.

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "bots/solver/heuristic.hpp"
#include "bots/solver/symmetry.hpp"
#include "bots/solver/tree.hpp"

namespace arbitro::solver {

inline constexpr int stage_count = 16;
/// 0 for an opponent that has hit, which leaves no code; then 1, 2, 3, 4, 5 to 6…
int stage_of(int codes_left);

/// My side and the opponent's stage, when my guess is due. The second has seen one more of the other's guesses.
inline constexpr int situation_count = 2 * stage_count;
constexpr int situation_of(Side side, int stage) {
    return side * stage_count + stage;
}

/// A number for each situation.
using BySituation = std::array<std::int64_t, situation_count>;

/// How a strong opponent moves from stage to stage with one guess.
struct Pace {
    static constexpr int certain = 1 << 12;
    std::array<std::array<int, stage_count>, stage_count> chance{};  ///< [from][to]

    static Pace of(const Tree& opponent);
    static Pace parse(std::string_view text);
    std::string text() const;
};

/// Expectimax over my guesses and the opponent's stages. Threads may share it.
class RaceSearch {
public:
    /// What one game won adds to a worth; a game lost takes it off.
    static constexpr std::int64_t win = 1 << 16;

    struct Option {
        Word guess;
        BySituation worth{};  ///< Summed over the codes that may be the secret.
    };

    RaceSearch(const Space& space, const Pace& pace);

    /// About `width` promising guesses of each kind: those that may hit, and those that split best.
    std::vector<Word> shortlist(Words secrets, const Symmetry& symmetry, int width) const;
    /// Later guesses are the best of shortlists this wide.
    Option appraise(Words secrets, const Symmetry& symmetry, Word guess, int width) const;
    std::vector<Option> options(Words secrets, const Symmetry& symmetry, int width) const;

private:
    BySituation best_worth(Words secrets, const Symmetry& symmetry, int width) const;
    BySituation worth_of_guess(int secrets, bool may_hit, const BySituation& parts) const;

    const Space& space_;
    Pace pace_;
    Weights weights_;
    /// By size, where a guess that may hit leaves each other code alone.
    std::array<BySituation, clue_count> worth_if_perfect_{};
};

}  // namespace arbitro::solver
