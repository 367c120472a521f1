#pragma once

#include "bots/solver/space.hpp"

namespace arbitro::solver {

/// Ways to judge a guess by the sizes of its parts alone.
enum class Measure {
    worst_part,    ///< Knuth's minimax.
    most_parts,    ///< Kooi's.
    entropy,       ///< The most information.
    guesses_left,  ///< Entropy, corrected for how small parts really play: the best of the four.
};

/// Whole numbers, so that ties fall alike on every machine.
Weights weights_for(Measure measure, int largest_part);

/// What Kernels::weigh gives for a guess with these parts.
std::int64_t cost_of(const PartSizes& sizes, int hit, const Weights& weights);

/// Looks one guess ahead. Threads may share it.
class Heuristic {
public:
    /// Past this many pairs of a guess and a secret, a move weighs a fixed sample of the guesses.
    static constexpr std::int64_t most_comparisons = 1 << 28;

    Heuristic(const Space& space, Measure measure) : space_(space), weights_(weights_for(measure, space.size())) {}

    /// The guess of the lowest cost. One that may be the secret wins a tie, then the lowest.
    /// `secrets` are the codes that fit `history`: at least one.
    Word choose(Words secrets, History history) const;

    const Weights& weights() const { return weights_; }

private:
    const Space& space_;
    Weights weights_;
};

}  // namespace arbitro::solver
