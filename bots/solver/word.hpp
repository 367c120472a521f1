#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "protocol/code.hpp"
#include "protocol/variant.hpp"

namespace arbitro::solver {

/// A code as two sets of bits, so that a clue is the size of two intersections.
struct Word {
    std::uint64_t places = 0;  ///< Bit 10 * (places from the right) + digit. Words order as their codes do.
    std::uint64_t digits = 0;  ///< Bit 10 * (earlier copies of the digit) + digit.

    static Word of(const Code& code);
    /// In digits, whatever it was made of: see Variant::spelled().
    Code code() const;

    /// This code with one more digit on its right.
    Word then(int digit) const {
        std::uint64_t copy = std::uint64_t{1} << digit;
        while ((digits & copy) != 0) copy <<= 10U;
        return {places << 10U | std::uint64_t{1} << digit, digits | copy};
    }

    friend bool operator==(const Word& a, const Word& b) { return a.places == b.places; }
    friend bool operator<(const Word& a, const Word& b) { return a.places < b.places; }
};

/// Codes in ascending order, such as those that may still be the secret.
using Words = std::span<const Word>;

/// Clues are numbered by the digits in common, then by muertos. A variant's hit is its highest number.
constexpr int clue_number(int common, int muertos) {
    return common * (common + 1) / 2 + muertos;
}
constexpr int clue_number(Clue clue) {
    return clue_number(clue.heridos + clue.muertos, clue.muertos);
}
constexpr Clue numbered_clue(int number) {
    int common = 0;
    while (clue_number(common + 1, 0) <= number) ++common;
    const int muertos = number - clue_number(common, 0);
    return {.heridos = common - muertos, .muertos = muertos};
}

inline constexpr int clue_count = clue_number(Variant::max_small_length, Variant::max_small_length) + 1;

/// How many codes give each clue.
using PartSizes = std::array<int, clue_count>;

}  // namespace arbitro::solver
