#pragma once

// On a board whose codes cannot be listed, the solver works from the clues alone.

#include <array>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

#include "bots/sdk/bot.hpp"

namespace arbitro::solver {

/// A code as its symbols, counted from 0. The places past its length hold 0.
using Pegs = std::array<std::uint8_t, Code::max_length>;

Pegs pegs_of(const Variant& variant, const Code& code);
Code code_of(const Variant& variant, const Pegs& pegs);

/// A quick draw below a small count, from 16 of a random number's bits, which it takes off.
inline int take_below(std::uint64_t& bits, int count) {
    const auto drawn = static_cast<int>((bits & 0xFFFFU) * static_cast<unsigned>(count) >> 16U);
    bits >>= 16U;
    return drawn;
}

/// A number for each of the latest guesses. Loops over it become a few vector instructions.
struct PerGuess {
    static constexpr int guesses = 32;

    std::array<std::uint8_t, guesses> of{};

    friend PerGuess operator+(PerGuess a, const PerGuess& b) {
        for (int i = 0; i < guesses; ++i) a.of[i] += b.of[i];
        return a;
    }
    friend PerGuess operator-(PerGuess a, const PerGuess& b) {
        for (int i = 0; i < guesses; ++i) a.of[i] -= b.of[i];
        return a;
    }
    friend int distance(const PerGuess& a, const PerGuess& b) {
        int sum = 0;
        for (int i = 0; i < guesses; ++i) sum += std::abs(a.of[i] - b.of[i]);
        return sum;
    }
    /// Whether each is at most its `target`, and would reach it with `room` more.
    bool can_reach(const PerGuess& target, const PerGuess& room) const {
        std::uint8_t misses = 0;
        // One that is over its target wraps round to more than any room.
        for (int i = 0; i < guesses; ++i)
            misses |= static_cast<std::uint8_t>(target.of[i] - of[i]) > room.of[i] ? 0xFF : 0;
        return misses == 0;
    }
};

/// The latest clues, as tables from which a code's clues for all their guesses are summed at once.
struct Evidence {
    Evidence(const Variant& board, std::span<const sdk::Turn> turns);

    /// By every clue, and not only those in the tables.
    bool admits(const Pegs& pegs) const;

    const Variant& variant;
    std::span<const sdk::Turn> history;
    PerGuess muertos;
    PerGuess common;  ///< Heridos and muertos together.
    /// [place][symbol]: 1 if the guess has that symbol there.
    std::array<std::array<PerGuess, Variant::max_symbols>, Code::max_length> at{};
    /// [symbol][n]: 1 if the guess has more than n of it.
    std::array<std::array<PerGuess, Code::max_length + 1>, Variant::max_symbols> more_than{};
};

}  // namespace arbitro::solver
