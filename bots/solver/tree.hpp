#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "base/histogram.hpp"
#include "bots/solver/strategy.hpp"

namespace arbitro::solver {

/// How many guesses some secrets took.
class GuessCounts {
public:
    void add(const Code& secret, int guesses);

    const Histogram& histogram() const { return histogram_; }
    int secrets() const { return static_cast<int>(histogram_.size()); }
    std::int64_t total() const { return histogram_.total(); }
    int worst() const { return std::max(histogram_.highest(), 0); }
    /// Those that took worst() guesses, in ascending order.
    std::vector<Code> worst_secrets() const;

private:
    Histogram histogram_;
    std::vector<Code> worst_secrets_;
};

/// A whole strategy, or the rest of one from some position on.
struct Tree {
    Clue clue;  ///< The one that leads here.
    Code guess;
    bool may_hit = false;
    int codes = 0;  ///< How many fit the clues so far.
    std::vector<Tree> after;

    /// Counted from this guess.
    GuessCounts counts() const;
};

struct BuildOptions {
    int threads = 1;
    /// Told now and then, by one thread at a time, how many secrets are done. It may throw to stop the work.
    std::function<void(int done)> progress;
};

/// Plays the strategy out against each of `secrets`, the codes that fit `history`.
Tree build_tree(const Strategy& strategy, Words secrets, History history = {}, const BuildOptions& options = {});

}  // namespace arbitro::solver
