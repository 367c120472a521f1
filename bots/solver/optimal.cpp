// Each part of each opening is a problem of its own, squeezed from both sides: look-ahead of growing width lowers its
// best total, and branch and bound with a growing limit raises its lower bound. An opening is dropped when its parts'
// lower bounds add up to the best total so far.

#include "bots/solver/optimal.hpp"

#include <algorithm>
#include <deque>

#include "base/thread_pool.hpp"
#include "bots/solver/lookahead.hpp"

namespace arbitro::solver {
namespace {

struct Problem {
    Words secrets;
    Turn opening;
    int lower = 0;
    std::optional<Tree> best;
    int upper = no_limit;

    bool busy = false;
    int width = 0;  ///< Of the last look-ahead.
    int rise = 0;   ///< What the last proof was asked to add.
    std::int64_t looking_work = 0;
    std::int64_t proving_work = 0;
    std::int64_t last_proof_work = 0;

    /// A bound rises about as the size times the logarithm of the work, so work is best shared by size.
    std::int64_t work_for_size() const { return (looking_work + proving_work) / std::ssize(secrets); }

    void offer(Tree tree) {
        const auto total = static_cast<int>(tree.counts().total());
        if (total >= upper) return;
        upper = total;
        best = std::move(tree);
    }
};

struct Opening {
    Word guess;
    Partition partition;
    std::vector<Problem> problems;

    int sum(int Problem::*bound) const {
        std::int64_t total = 1;
        for (const Problem& problem : problems) total += problem.*bound + std::ssize(problem.secrets);
        return static_cast<int>(std::min<std::int64_t>(total, no_limit));
    }
};

void look_wider(SearchContext& context, Problem& problem) {
    problem.width = std::max(4 * problem.width, 4);
    Lookahead lookahead(context);
    const auto strategy = [&](Words secrets, History history) {
        return lookahead.choose(secrets, history, problem.width);
    };
    problem.offer(build_tree(strategy, problem.secrets, {&problem.opening, 1}));
    problem.looking_work += lookahead.work();
}

void prove_more(SearchContext& context, Problem& problem) {
    const Variant& variant = context.space().variant();
    const History history(&problem.opening, 1);
    ExactSearch search(context);
    const int limit = std::min(problem.upper, problem.lower + problem.rise);
    problem.lower = search.total(problem.secrets, Symmetry(variant, history), limit);
    if (problem.lower < limit) {
        const auto strategy = [&](Words secrets, History so_far) {
            return search.best_guess(secrets, Symmetry(variant, so_far));
        };
        problem.offer(build_tree(strategy, problem.secrets, history));
    }
    // When each proof takes a few times the one before, the early ones cost little and a deadline loses little.
    if (search.work() < 3 * problem.last_proof_work) problem.rise = std::min(2 * problem.rise, problem.lower);
    if (search.work() > 12 * problem.last_proof_work) problem.rise -= problem.rise / 3;
    problem.last_proof_work = search.work();
    problem.proving_work += search.work();
}

void advance(SearchContext& context, Problem& problem) {
    constexpr int widest = 256;
    const bool looking_is_due = problem.width < widest && 16 * problem.looking_work < problem.proving_work;
    (looking_is_due ? look_wider : prove_more)(context, problem);
}

class Squeeze {
public:
    Squeeze(const Space& space, Tree start, const OptimalOptions& options)
        : context_(space),
          options_(options),
          best_(std::move(start)),
          upper_(static_cast<int>(best_.counts().total())) {
        context_.stop_when([&options] {
            return (options.deadline && std::chrono::steady_clock::now() >= *options.deadline) ||
                   (options.interrupted && options.interrupted());
        });
        for (const Word& guess : distinct_openings(space.variant())) add_opening(guess);
    }

    Optimum run() && {
        try {
            run_locked_work(options_.threads, [&] { return next_work(); });
        } catch (const SearchContext::Stopped&) {  // NOLINT(bugprone-empty-catch): the bounds tell how far it got.
        }
        return {.tree = std::move(best_), .bounds = bounds()};
    }

private:
    void add_opening(Word guess) {
        Opening& opening = openings_.emplace_back(Opening{guess, {context_.space().codes().words(), guess}});
        for (int clue = 0; clue < context_.space().hit(); ++clue) {
            const int size = opening.partition.sizes()[clue];
            if (size == 0) continue;
            opening.problems.push_back({.secrets = opening.partition[clue],
                                        .opening = {guess.code(), numbered_clue(clue)},
                                        .lower = counting_bound(size, context_.branches()),
                                        .rise = size / 8 + 1});
            if (best_.guess == guess.code()) opening.problems.back().offer(best_.after[opening.problems.size() - 1]);
        }
    }

    Bounds bounds() const {
        int lower = upper_;
        for (const Opening& opening : openings_) lower = std::min(lower, opening.sum(&Problem::lower));
        return {lower, upper_};
    }

    LockedWork next_work() {
        Problem* next = nullptr;
        for (Opening& opening : openings_) {
            if (opening.sum(&Problem::lower) >= upper_) continue;
            for (Problem& problem : opening.problems) {
                if (problem.busy || problem.lower >= problem.upper) continue;
                if (next == nullptr || problem.work_for_size() < next->work_for_size()) next = &problem;
            }
        }
        if (next == nullptr) return {};
        next->busy = true;
        return [this, next](std::unique_lock<std::mutex>& lock) {
            Problem copy = *next;
            unlocked(lock, [&] { advance(context_, copy); });
            *next = std::move(copy);
            next->busy = false;
            adopt_best_opening();
            if (options_.progress) options_.progress(bounds());
        };
    }

    void adopt_best_opening() {
        for (const Opening& opening : openings_) {
            if (opening.sum(&Problem::upper) >= upper_) continue;
            upper_ = opening.sum(&Problem::upper);
            best_ = {.guess = opening.guess.code(), .may_hit = true, .codes = context_.space().size()};
            for (const Problem& problem : opening.problems) best_.after.push_back(*problem.best);
        }
    }

    SearchContext context_;
    const OptimalOptions& options_;
    Tree best_;
    int upper_;
    std::deque<Opening> openings_;
};

}  // namespace

Optimum find_optimal(const Space& space, Tree start, const OptimalOptions& options) {
    return Squeeze(space, std::move(start), options).run();
}

}  // namespace arbitro::solver
