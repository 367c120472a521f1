#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "bots/solver/space.hpp"
#include "protocol/random.hpp"

namespace arbitro::solver {

/// A renaming of the digits and a reordering of the places. Done to both secret and guess, it keeps the clue.
struct Relabelling {
    std::array<std::int8_t, Variant::max_small_length> source{0, 1, 2,
                                                              3, 4, 5};  ///< Where each place takes its digit from.
    std::array<std::int8_t, 10> name{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};

    static Relabelling draw(const Variant& variant, Random& random);
    Code operator()(const Code& code) const;
};

/// The relabellings that leave every guess so far as it is. Guesses that they turn into each other are equally good,
/// so a search needs only the lowest of each family: 1 opening in the contest game, and 35 second guesses.
class Symmetry {
public:
    explicit Symmetry(const Variant& variant, History history = {});

    /// Takes no two guesses to be alike.
    static Symmetry none() { return {}; }

    Symmetry after(Word guess) const;
    /// Also treats alike the digits that are in none of these codes. Not to be followed by after().
    Symmetry among(Words secrets) const;

    /// False only if a lower guess is just as good.
    bool is_lowest(Word guess) const;
    std::vector<Word> lowest_of(Words guesses) const;

private:
    Symmetry() = default;

    std::vector<Relabelling> relabellings_;  ///< Never the identity. They say nothing of unused digits.
    unsigned every_digit_ = 0;               ///< These three have a bit for each digit.
    unsigned unused_ = 0;                    ///< In no guess so far.
    unsigned absent_ = 0;                    ///< In no code left.
};

/// The lowest of each family of first guesses, in ascending order: 1111, 1112, 1122, 1123 and 1234.
std::vector<Word> distinct_openings(const Variant& variant);

}  // namespace arbitro::solver
