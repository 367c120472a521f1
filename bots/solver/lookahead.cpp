#include "bots/solver/lookahead.hpp"

#include <algorithm>

namespace arbitro::solver {
namespace {

/// Up to this many codes, finding the best guess takes no longer than finding a good one.
constexpr int most_solved_exactly = 45;
constexpr int heat_ratio = 4;

}  // namespace

Word Lookahead::choose(Words secrets, History history, int width) {
    Line line{Symmetry(context_.space().variant())};
    for (const Turn& turn : history) line = line.after(Word::of(turn.guess));
    // Without repeats all openings are alike, and not weighing the one leaves its parts for threads to share.
    if (history.empty() && !context_.space().variant().repeats()) return secrets.front();
    if (std::ssize(secrets) <= most_solved_exactly) return exact_.best_guess(secrets, line.symmetry);
    return run_heats(secrets, line, width).guess;
}

Lookahead::Plan Lookahead::run_heats(Words secrets, const Line& line, int width) {
    const Words codes = context_.space().codes().words();
    Fingerprint key = Fingerprint::of(secrets);
    key.add(~line.hash + width);
    if (const auto entry = context_.memo().find(key)) return {codes[entry->note], entry->total};

    work_ += std::ssize(secrets) * context_.space().size();
    std::vector<Plan> field;
    for (const Candidate& candidate :
         context_.rank(secrets, line.symmetry.among(secrets), no_limit, width).candidates) {
        field.push_back({candidate.guess});
    }
    for (int inner = 1;; inner = std::min(inner * heat_ratio, width)) {
        const std::size_t places = inner == width ? 1 : std::max(2, width / inner / heat_ratio);
        if (inner < width && field.size() <= places) continue;
        std::vector<Plan> leaders;
        for (const Plan& entrant : field) {
            const int limit = leaders.size() < places ? no_limit : leaders.back().total;
            const Plan result{entrant.guess, total_after(secrets, entrant.guess, line, inner, limit)};
            if (result.total >= limit) continue;
            leaders.insert(std::ranges::upper_bound(leaders, result.total, {}, &Plan::total), result);
            if (leaders.size() > places) leaders.pop_back();
        }
        field = std::move(leaders);
        if (inner == width) break;
    }
    const Plan& winner = field.front();
    const auto index = std::lower_bound(codes.begin(), codes.end(), winner.guess) - codes.begin();
    context_.memo().keep(key, {winner.total, static_cast<int>(index)});
    return winner;
}

/// The total of this guess, or any number from `limit` up if it is no lower.
int Lookahead::total_after(Words secrets, Word guess, const Line& line, int width, int limit) {
    const Partition partition(secrets, guess);
    const Line next = line.after(guess);
    std::vector<Words> parts;
    int total = static_cast<int>(secrets.size());
    for (int clue = 0; clue < context_.space().hit(); ++clue) {
        total += counting_bound(partition.sizes()[clue], context_.branches());
        if (partition.sizes()[clue] > 2) parts.push_back(partition[clue]);
    }
    std::ranges::sort(parts, std::greater(), &Words::size);
    for (const Words part : parts) {
        if (total >= limit) break;
        total -= counting_bound(static_cast<int>(part.size()), context_.branches());
        total += std::ssize(part) > most_solved_exactly ? run_heats(part, next, width).total
                                                        : exact_.total(part, next.symmetry, limit - total);
    }
    return total;
}

}  // namespace arbitro::solver
