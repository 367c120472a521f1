#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include "bots/solver/tree.hpp"

namespace arbitro::solver {

struct Bounds {
    int lower = 0;  ///< Proven: no strategy has a lower total.
    int upper = 0;  ///< The total of the best strategy found.
};

struct OptimalOptions {
    int threads = 1;
    std::optional<std::chrono::steady_clock::time_point> deadline;
    /// Told of each step, by one thread at a time.
    std::function<void(Bounds)> progress;
    /// Asked many times a second, from any thread. True ends the search as the deadline does.
    std::function<bool()> interrupted;
};

struct Optimum {
    Tree tree;
    Bounds bounds;

    bool proven() const { return bounds.lower == bounds.upper; }
};

/// Improves on `start`, a whole strategy, until it is proven the best or the time is up.
Optimum find_optimal(const Space& space, Tree start, const OptimalOptions& options = {});

}  // namespace arbitro::solver
