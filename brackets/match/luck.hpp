#pragma once

// An exam's score, which takes the luck out of a number of guesses. The secret is uniform among the codes that fit, so
//
//     luck of a guess = V(codes left after its clue) - the mean of that over every secret that still fitted
//     score of a game = its guesses - the sum of its lucks
//
// where V estimates the guesses that those codes take, and is 0 after a hit. For any V that is fixed before the clue,
// each luck has a mean of zero whatever the bot, so scores have the same mean as guesses, and far less spread. V is the
// mean that the reference player takes on those very codes (reference.hpp). Where that costs too much, and under
// rules_version 2, it goes by their number alone:
//
//     V(n) = 1 + log n / log 14 + 0.2 (1 - 1/n)
//
// With two codes left, a guess at one leaves V = 0 or V(1) = 1, so its luck is -0.5 if it hits and 0.5 if not. The game
// ends after one guess or two, and scores 1.5 for them either way.
//
// All is in integers, so every machine gets the same bytes.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "brackets/match/record.hpp"
#include "brackets/match/rules.hpp"

namespace arbitro {

struct GuessLuck {
    int codes_before = 0;
    int codes_after = 0;    ///< 0 after a hit.
    std::int64_t luck = 0;  ///< In millionths of a guess, as is the cost. Above 0 is bad luck.
    /// 1 + the mean V after it - the V before it: how much worse it was than a typical good guess, luck aside.
    std::int64_t cost = 0;
};

class Reference;

/// With 24 bits after the point.
std::int64_t fixed_log2(std::uint64_t number);

/// Any number of threads may share one.
class LuckMeter {
public:
    static constexpr std::int64_t one_guess = 1'000'000;

    explicit LuckMeter(const Rules& rules);

    /// V(n).
    static std::int64_t guesses_for(int codes);
    /// Of one side's moves in a game, whose clues are true, by V(n).
    std::vector<GuessLuck> lucks(std::span<const Move> moves) const;
    /// In thousandths, of a game that counts as `guesses`.
    std::int64_t score(std::span<const Move> moves, int guesses) const;

private:
    const Reference& reference_;
    bool by_formula_;
};

/// The scores of some games, in thousandths.
struct Scores {
    std::int64_t games = 0;
    std::int64_t sum = 0;
    std::int64_t squares = 0;
    std::int64_t cubes = 0;  ///< It stops at the largest that it can hold.

    void add(std::int64_t score) { *this += {1, score, score * score, score * score * score}; }
    Scores& operator+=(const Scores& more);

    /// In guesses, to four decimals, as is the interval.
    std::optional<double> mean() const;
    /// 95%, as {low, high}. It needs two games.
    std::optional<std::array<double, 2>> interval() const;

    friend bool operator==(const Scores&, const Scores&) = default;
};

}  // namespace arbitro
