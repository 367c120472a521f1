#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "bots/solver/memo.hpp"
#include "bots/solver/space.hpp"
#include "bots/solver/symmetry.hpp"

namespace arbitro::solver {

/// A set's *total* is the number of guesses, summed over its codes, that a strategy needs to find them.
/// No total is lower than this: one code is hit at once, `branches` by the second guess, branches² by the third…
constexpr int counting_bound(int codes, int branches) {
    int total = codes + std::max(codes - 1, 0) + std::max(codes - 1 - branches, 0);
    for (std::int64_t hit = branches * branches, left = codes - 1 - branches - hit; left > 0; left -= hit *= branches) {
        total += static_cast<int>(left);
    }
    return total;
}

inline constexpr int no_limit = 1 << 30;

struct Candidate {
    Word guess;
    std::int64_t estimate = 0;  ///< Only good for ranking.
    int bound = 0;              ///< No strategy that starts with this guess has a lower total.
};

/// What the threads of one search share.
class SearchContext {
public:
    /// Thrown through a search. Whatever is in the memo stays true.
    struct Stopped {};

    explicit SearchContext(const Space& space);

    const Space& space() const { return space_; }
    Memo& memo() { return memo_; }
    /// The most parts, a hit aside, that a guess can make.
    int branches() const { return space_.hit() - 1; }

    /// Before any thread starts.
    void stop_when(std::function<bool()> condition) { must_stop_ = std::move(condition); }
    void check_time() const {
        if (must_stop_ && must_stop_()) throw Stopped();
    }

    struct Ranking {
        std::vector<Candidate> candidates;  ///< The most promising first.
        int bound_of_rest = no_limit;       ///< The least bound of those that `limit` ruled out.
    };
    /// One guess of each family, if its bound is below `limit`: no more than `most` of them.
    Ranking rank(Words secrets, const Symmetry& symmetry, int limit, int most = no_limit) const;

private:
    const Space& space_;
    Memo memo_;
    Weights weights_;  ///< Sums an estimate in the high bits and a bound in the low ones.
    std::function<bool()> must_stop_;
};

}  // namespace arbitro::solver
