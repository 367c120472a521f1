#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "bots/solver/strategy.hpp"

namespace arbitro::solver {

/// How many guesses some secrets took.
class GuessCounts {
public:
    void add(const Code& secret, int guesses);

    int secrets() const { return secrets_; }
    std::int64_t total() const { return total_; }
    double mean() const { return secrets_ == 0 ? 0 : static_cast<double>(total_) / secrets_; }
    int worst() const { return static_cast<int>(histogram_.size()) - 1; }
    /// Those that took worst() guesses, in ascending order.
    std::vector<Code> worst_secrets() const;
    /// By the number of guesses, from 0 to worst().
    const std::vector<int>& histogram() const { return histogram_; }

private:
    int secrets_ = 0;
    std::int64_t total_ = 0;
    std::vector<int> histogram_{0};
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
