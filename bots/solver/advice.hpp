#pragma once

// For a person at the keyboard: a hint, and a review of a guess.

#include "bots/solver/heuristic.hpp"

namespace arbitro::solver {

/// How well a guess splits the codes that are left.
struct Appraisal {
    Code guess;
    bool may_hit = false;  ///< It fits the clues so far.
    int parts = 0;         ///< How many different clues it can get.
    int worst_left = 0;    ///< Codes left after the least helpful of them; a hit leaves none.
    double mean_left = 0;  ///< Codes left on average.
    double bits = 0;       ///< Information gained on average.
};

struct Review {
    int codes_before = 0;
    Appraisal played;
    Appraisal best;  ///< The hint, or the guess played if that is at least as good.
    /// From 0 to 1: the share of the best guess's worth (its information, and its chance of a hit) that was gained.
    double quality = 0;
};

/// Both functions throw InputError if the clues contradict each other.
class Adviser {
public:
    explicit Adviser(const Space& space) : space_(space), heuristic_(space, Measure::guesses_left) {}

    /// A strong guess after any history, always the same one.
    Code hint(History history) const;
    /// `guess` is a code of the variant, played after `history`.
    Review review(History history, const Code& guess) const;

private:
    const Space& space_;
    Heuristic heuristic_;
};

}  // namespace arbitro::solver
