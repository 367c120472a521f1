#pragma once

// What a student can learn from the games.

#include <optional>

#include "base/histogram.hpp"
#include "bots/solver/advice.hpp"
#include "brackets/match/luck.hpp"
#include "brackets/match/rules.hpp"

namespace arbitro {

struct CostlyGuess {
    int game = 0;
    std::vector<Move> moves;  ///< Up to the guess, which is the last.
    int codes = 0;            ///< That fitted before it.
    Code better;
    double saving = 0;  ///< In guesses, on average.
};

struct GamesReview {
    Histogram histogram;  ///< Of the guesses that each game counted as.
    std::vector<CostlyGuess> costliest;
};

class Reviewer {
public:
    /// Costly guesses are sought in an entrant's first games only.
    static constexpr int games_searched = 100;

    /// The rules are an exam's. Without even odds, it finds no costly guesses. Threads may share a reviewer.
    explicit Reviewer(const Rules& rules);

    void add(GamesReview& review, const GameRecord& game, Side side) const;
    /// After the last game: leaves the few costliest guesses, each with a better one.
    void finish(GamesReview& review) const;

private:
    void find_better(CostlyGuess& guess) const;

    int limit_;
    std::optional<LuckMeter> meter_;
    std::optional<solver::Space> space_;
    std::optional<solver::Adviser> adviser_;
};

}  // namespace arbitro
