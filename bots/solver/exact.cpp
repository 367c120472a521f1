#include "bots/solver/exact.hpp"

#include <algorithm>

namespace arbitro::solver {
namespace {

// Sizes of sets, tuned on the contest game. None of them changes a total.

/// Smaller sets are solved faster than they are looked up.
constexpr int least_remembered = 7;
/// Up to here it pays to try the codes themselves as guesses before all the others.
constexpr int most_tried_inside = 14;
/// Up to here a part is asked for all that a cut-off needs, and not just for its share.
constexpr int most_asked_for_all = 24;
/// Up to here a first look at a part adds enough to its bound to be worth its time.
constexpr int most_glanced_at = 120;
/// Past this, every good guess makes nearly all the parts that there can be.
constexpr int most_judged_by_parts = 400;

}  // namespace

int ExactSearch::total(Words secrets, const Symmetry& symmetry, int limit) {
    const int size = static_cast<int>(secrets.size());
    Part part{.secrets = secrets, .total = counting_bound(size, context_.branches()), .settled = size <= 2};
    if (size >= least_remembered) {
        part.key = Fingerprint::of(secrets);
        recall(part);
    }
    if (!part.settled && part.total < limit) raise(part, symmetry, limit, 0);
    return part.total;
}

Word ExactSearch::best_guess(Words secrets, const Symmetry& symmetry) {
    if (secrets.size() <= 2) return secrets.front();
    const int lowest = total(secrets, symmetry);
    return search(secrets, symmetry, lowest, lowest + 1, 0).guess;
}

void ExactSearch::recall(Part& part) {
    if (const auto entry = context_.memo().find(part.key)) {
        part.total = std::max(part.total, entry->total);
        part.settled = entry->note != 0;
    }
}

/// Settles the part, or proves that its total is at least `limit`.
void ExactSearch::raise(Part& part, const Symmetry& symmetry, int limit, std::size_t depth) {
    part.total = search(part.secrets, symmetry, part.total, limit, depth).total;
    part.settled = part.total < limit;
    if (std::ssize(part.secrets) >= least_remembered)
        context_.memo().keep(part.key, {part.total, part.settled ? 1 : 0});
}

/// `floor` is a known lower bound, so a guess that reaches it ends the search.
ExactSearch::Best ExactSearch::search(Words secrets, const Symmetry& before, int floor, int limit, std::size_t depth) {
    if (frames_.size() <= depth) frames_.resize(depth + 1);
    Frame& frame = frames_[depth];
    const Space& space = context_.space();
    const int size = static_cast<int>(secrets.size());

    // Only a guess that may hit and leaves each other code alone has the total 2n - 1. If it leaves one pair, 2n.
    int enough = Merits::unreachable;
    if (size <= most_tried_inside) {
        std::optional<Word> leaves_a_pair;
        for (const Word& guess : secrets) {
            const auto parts = clue_count - std::ranges::count(frame.partition.count(secrets, guess), 0);
            if (parts == size) return {2 * size - 1, guess};
            if (parts == size - 1 && !leaves_a_pair) leaves_a_pair = guess;
        }
        if (leaves_a_pair) return {2 * size, *leaves_a_pair};
        if (2 * size >= limit) return {2 * size, {}};
        enough = size;
    }

    const Symmetry symmetry = before.among(secrets);
    Best best{no_limit, {}};
    int branches = context_.branches();
    const auto try_guess = [&](Word guess) {
        const int total = total_after(secrets, guess, before, branches, limit, depth);
        if (total < best.total) best = {total, guess};
        limit = std::min(limit, total);
        return limit > floor;
    };
    work_ += std::int64_t{size} * space.size();

    const auto by_sizes = [&] {
        const auto [candidates, bound_of_rest] = context_.rank(secrets, symmetry, limit);
        best.total = std::min(best.total, bound_of_rest);
        for (const Candidate& candidate : candidates) {
            if (candidate.bound < limit && !try_guess(candidate.guess)) break;
        }
        return best;
    };
    if (size > most_judged_by_parts) return by_sizes();

    // Each part costs at least twice its size less one, so a guess's total is at least 3n less its merit.
    const int highest = frame.merits.measure(space.codes(), secrets, enough);
    branches = std::min(branches, highest);  // No guess splits a subset into more parts than the whole.
    if (const int least = counting_bound(size, branches); least >= limit)
        return {std::max(least, 3 * size - highest), {}};
    for (int merit = highest; merit > 1 && limit > floor; --merit) {
        if (3 * size - merit >= limit) {
            best.total = std::min(best.total, 3 * size - merit);
            break;
        }
        context_.check_time();
        // The top merit mostly lowers the limit. If many guesses are left in spite of it, weighing them all is cheaper.
        const int least_merit = merit == highest ? merit : std::max(3 * size - limit + 1, 2);
        if (size > branches + 2 && frame.merits.more_than(2 * space.size() / size, least_merit, merit))
            return by_sizes();
        frame.merits.each_with(merit, [&](int index) {
            const Word guess = space.codes()[index];
            return !symmetry.is_lowest(guess) || (try_guess(guess) && 3 * size - merit < limit);
        });
    }
    return best;
}

/// As total(), for strategies that start with this guess.
int ExactSearch::total_after(Words secrets, Word guess, const Symmetry& before, int branches, int limit,
                             std::size_t depth) {
    Partition& partition = frames_[depth].partition;
    const PartSizes& sizes = partition.count(secrets, guess);
    const int hit = context_.space().hit();
    int total = static_cast<int>(secrets.size());
    for (int clue = 0; clue < hit; ++clue) total += counting_bound(sizes[clue], branches);
    if (total >= limit) return total;

    partition.gather();
    std::array<Part, clue_count> storage;
    std::size_t count = 0;
    for (int clue = 0; clue < hit; ++clue) {
        if (sizes[clue] <= 2) continue;
        Part& part = storage[count++] = {.secrets = partition[clue], .total = counting_bound(sizes[clue], branches)};
        if (sizes[clue] < least_remembered) continue;
        part.key = Fingerprint::of(part.secrets);
        context_.memo().prefetch(part.key);
    }
    const std::span parts(storage.data(), count);
    for (Part& part : parts) {
        total -= part.total;
        if (std::ssize(part.secrets) >= least_remembered) recall(part);
        total += part.total;
    }
    if (total >= limit || parts.empty()) return total;

    // Small parts first: they add the most to the bound for the time that they take.
    std::ranges::sort(parts, {}, [](const Part& part) { return part.secrets.size(); });
    const Symmetry symmetry = before.after(guess);
    const auto raise_by = [&](Part& part, std::int64_t more) {
        total -= part.total;
        raise(part, symmetry, part.total + static_cast<int>(more), depth + 1);
        total += part.total;
    };

    // One look at each part is mostly enough to rule the guess out.
    for (Part& part : parts) {
        const int size = static_cast<int>(part.secrets.size());
        if (size <= most_glanced_at && !part.settled && part.total == counting_bound(size, branches)) raise_by(part, 1);
        if (total >= limit) return total;
    }
    // A proof's cost grows steeply with what it must show, so the parts share what is missing, by their sizes.
    // Each turn settles a part or raises it, and the last part that is open is asked for all the rest.
    while (true) {
        std::int64_t open = 0;
        for (const Part& part : parts) open += part.settled ? 0 : std::ssize(part.secrets);
        if (open == 0) return total;
        for (Part& part : parts) {
            if (part.settled) continue;
            const std::int64_t size = std::ssize(part.secrets);
            const std::int64_t missing = limit - total;
            raise_by(part, size <= most_asked_for_all ? missing : (missing * size + open - 1) / open);
            open -= size;
            if (total >= limit) return total;
        }
    }
}

}  // namespace arbitro::solver
