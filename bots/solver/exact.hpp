#pragma once

#include <deque>

#include "bots/solver/partition.hpp"
#include "bots/solver/search_context.hpp"

namespace arbitro::solver {

/// Branch and bound for the lowest total of a set of codes. One for each thread.
class ExactSearch {
public:
    explicit ExactSearch(SearchContext& context) : context_(context) {}

    /// The lowest total, if that is below `limit`. If not, a proven lower bound of at least `limit`.
    /// `symmetry` is that of the guesses which led to these codes.
    int total(Words secrets, const Symmetry& symmetry, int limit = no_limit);

    /// A guess that reaches the lowest total, always the same one.
    Word best_guess(Words secrets, const Symmetry& symmetry);

    /// Roughly how many pairs of a guess and a secret it has scored: a clock that every machine agrees on.
    std::int64_t work() const { return work_; }

private:
    struct Part {
        Words secrets;
        Fingerprint key;
        int total = 0;  ///< A lower bound until it is settled.
        bool settled = false;
    };
    struct Frame {
        Merits merits;
        Partition partition;
    };
    struct Best {
        int total = 0;
        Word guess;
    };

    void recall(Part& part);
    void raise(Part& part, const Symmetry& symmetry, int limit, std::size_t depth);
    Best search(Words secrets, const Symmetry& before, int floor, int limit, std::size_t depth);
    int total_after(Words secrets, Word guess, const Symmetry& before, int branches, int limit, std::size_t depth);

    SearchContext& context_;
    std::deque<Frame> frames_;  ///< By depth. A deque, so that growing moves none.
    std::int64_t work_ = 0;
};

}  // namespace arbitro::solver
