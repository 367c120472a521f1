#pragma once

// Random positions, and the plain way to work out what the solver works out fast.

#include <algorithm>
#include <map>

#include "bots/solver/tree.hpp"
#include "tests/support/property.hpp"

using namespace arbitro;
using namespace arbitro::solver;

inline Variant some_variant(int most_codes) {
    while (true) {
        const int length = *between(3, 6);
        const bool repeats = *between(0, 1) == 1;
        const int count = *between(repeats ? 2 : length, 10);
        Variant variant(length, std::string_view("0123456789").substr(*between(0, 10 - count), count), repeats);
        if (variant.size() <= most_codes) return variant;
    }
}

inline Code some_code(const Variant& variant) {
    return variant.code_at(*between(0, variant.size() - 1));
}

/// True clues for random guesses, until no more than `most_left` codes fit.
inline std::vector<Turn> some_history(const Space& space, int most_left) {
    const Code secret = some_code(space.variant());
    std::vector<Turn> history;
    while (Fitting(space, history).size() > most_left) {
        const Code guess = some_code(space.variant());
        history.push_back({guess, score(secret, guess)});
    }
    return history;
}

inline std::vector<Code> codes_of(Words words) {
    std::vector<Code> codes;
    for (const Word& word : words) codes.push_back(word.code());
    return codes;
}

inline std::map<Clue, std::vector<Code>> plain_parts(const std::vector<Code>& secrets, const Code& guess) {
    std::map<Clue, std::vector<Code>> parts;
    for (const Code& secret : secrets) parts[score(secret, guess)].push_back(secret);
    return parts;
}

inline PartSizes plain_sizes(const std::vector<Code>& secrets, const Code& guess) {
    PartSizes sizes{};
    for (const Code& secret : secrets) ++sizes[clue_number(score(secret, guess))];
    return sizes;
}

inline Tree whole_tree(const Space& space, std::string_view name, int threads = 1) {
    return build_tree(strategy_named(space, name), space.codes().words(), {}, {.threads = threads});
}
