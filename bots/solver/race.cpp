#include "bots/solver/race.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <numeric>

#include "bots/solver/partition.hpp"

namespace arbitro::solver {
namespace {

using StageCounts = std::array<std::array<std::int64_t, stage_count>, stage_count>;

void count_steps(const Tree& node, StageCounts& steps) {
    auto& from_here = steps[stage_of(node.codes)];
    from_here[0] += node.may_hit ? 1 : 0;
    for (const Tree& child : node.after) {
        from_here[stage_of(child.codes)] += child.codes;
        count_steps(child, steps);
    }
}

struct Ranked {
    std::int64_t cost;
    Word guess;

    friend bool operator<(const Ranked& a, const Ranked& b) {
        return a.cost != b.cost ? a.cost < b.cost : a.guess < b.guess;
    }
};

void take_best(std::vector<Ranked>& ranked, const Symmetry& symmetry, int count, std::vector<Word>& guesses) {
    const auto worse = [](const Ranked& a, const Ranked& b) { return b < a; };
    std::ranges::make_heap(ranked, worse);
    for (; count > 0 && !ranked.empty(); ranked.pop_back()) {
        std::ranges::pop_heap(ranked, worse);
        const Word guess = ranked.back().guess;
        if (!symmetry.is_lowest(guess)) continue;
        --count;
        if (std::ranges::count(guesses, guess) == 0) guesses.push_back(guess);
    }
    ranked.clear();
}

}  // namespace

int stage_of(int codes_left) {
    static constexpr std::array<int, stage_count - 1> most{0, 1, 2, 3, 4, 6, 9, 14, 22, 36, 60, 110, 300, 1000, 5000};
    return static_cast<int>(std::ranges::lower_bound(most, codes_left) - most.begin());
}

Pace Pace::of(const Tree& opponent) {
    StageCounts steps{};
    count_steps(opponent, steps);
    Pace pace;
    for (int from = 1; from < stage_count; ++from) {
        // An opponent at a stage that this one never reaches is taken to gain one stage.
        if (std::ranges::max(steps[from]) == 0) steps[from][from - 1] = 1;
        const std::int64_t all = std::reduce(steps[from].begin(), steps[from].end());
        std::int64_t so_far = 0;
        for (int to = 0; to < stage_count; ++to) {
            pace.chance[from][to] =
                static_cast<int>((so_far + steps[from][to]) * certain / all - so_far * certain / all);
            so_far += steps[from][to];
        }
    }
    return pace;
}

Pace Pace::parse(std::string_view text) {
    Pace pace;
    for (auto& row : pace.chance) {
        for (int& chance : row) {
            const char* end = std::from_chars(text.data(), text.data() + text.size(), chance).ptr;
            text.remove_prefix(std::min<std::size_t>(end - text.data() + 1, text.size()));
        }
    }
    return pace;
}

std::string Pace::text() const {
    std::string text;
    for (const auto& row : chance) {
        for (const int each : row) text += std::to_string(each) + ' ';
    }
    text.pop_back();
    return text;
}

RaceSearch::RaceSearch(const Space& space, const Pace& pace)
    : space_(space), pace_(pace), weights_(weights_for(Measure::guesses_left, space.size())) {
    BySituation others{};
    for (int size = 1; size < clue_count; ++size) {
        worth_if_perfect_[size] = worth_of_guess(size, true, others);
        for (int situation = 0; situation < situation_count; ++situation)
            others[situation] += worth_if_perfect_[1][situation];
    }
}

/// `parts` is the sum of the parts' worths when my next guess is due.
BySituation RaceSearch::worth_of_guess(int secrets, bool may_hit, const BySituation& parts) const {
    const std::int64_t hit = may_hit ? win : 0;
    const std::int64_t if_it_hits = hit - secrets * win;  // My own hit ties, and the rest lose.
    BySituation worth{};
    worth[situation_of(second, 0)] = if_it_hits;
    for (int stage = 1; stage < stage_count; ++stage) {
        const auto& chance = pace_.chance[stage];
        std::int64_t as_starter = chance[0] * if_it_hits;
        std::int64_t as_second = chance[0] * parts[situation_of(second, 0)];
        for (int next = 1; next <= stage; ++next) {
            as_starter += chance[next] * (hit + parts[situation_of(starter, next)]);
            as_second += chance[next] * parts[situation_of(second, next)];
        }
        worth[situation_of(starter, stage)] = as_starter / Pace::certain;
        worth[situation_of(second, stage)] = hit + as_second / Pace::certain;
    }
    return worth;
}

std::vector<Word> RaceSearch::shortlist(Words secrets, const Symmetry& symmetry, int width) const {
    constexpr int few = 40;
    constexpr int many = 150;
    const int size = static_cast<int>(secrets.size());
    if (size <= 2) return {secrets.front()};
    std::vector<Word> guesses;
    std::vector<Ranked> ranked;
    if (size > few) {
        thread_local std::vector<std::int64_t> costs;
        space_.codes().weigh(secrets, weights_, costs);
        ranked.reserve(costs.size());
        for (int index = 0; index < space_.size(); ++index) ranked.push_back({costs[index], space_.codes()[index]});
        take_best(ranked, symmetry, width, guesses);
        if (size > many) return guesses;
    }

    // With few codes left, each part is one more secret found by the next guess.
    thread_local Partition partition;
    int most_parts = 0;
    const auto rank = [&](Word guess) {
        const PartSizes& sizes = partition.count(secrets, guess);
        const auto parts = static_cast<int>(clue_count - std::ranges::count(sizes, 0));
        ranked.push_back({cost_of(sizes, space_.hit(), weights_) - parts * weights_.hit_bonus, guess});
        most_parts = std::max(most_parts, parts);
        return parts;
    };
    for (const Word& secret : secrets) {
        if (rank(secret) == size) return {secret};
    }
    take_best(ranked, symmetry, width, guesses);

    thread_local Merits merits;
    const int highest = merits.measure(space_.codes(), secrets, most_parts < size - 1 ? size : Merits::unreachable);
    bool perfect = false;
    for (int merit = highest; merit >= std::max(highest - 1, 2) && std::ssize(ranked) < width && !perfect; --merit) {
        merits.each_with(merit, [&](int index) {
            const Word guess = space_.codes()[index];
            if (std::binary_search(secrets.begin(), secrets.end(), guess) || !symmetry.is_lowest(guess)) return true;
            perfect = rank(guess) == size;
            return !perfect && std::ssize(ranked) < 16 * width;
        });
    }
    take_best(ranked, symmetry, width, guesses);
    return guesses;
}

RaceSearch::Option RaceSearch::appraise(Words secrets, const Symmetry& symmetry, Word guess, int width) const {
    const Symmetry next = symmetry.after(guess);
    const Partition partition(secrets, guess);
    BySituation parts{};
    for (int clue = 0; clue < space_.hit(); ++clue) {
        const int size = partition.sizes()[clue];
        if (size == 0) continue;
        const BySituation part = size <= 2 ? worth_if_perfect_[size] : best_worth(partition[clue], next, width);
        for (int situation = 0; situation < situation_count; ++situation) parts[situation] += part[situation];
    }
    return {guess, worth_of_guess(static_cast<int>(secrets.size()), partition.sizes()[space_.hit()] != 0, parts)};
}

std::vector<RaceSearch::Option> RaceSearch::options(Words secrets, const Symmetry& symmetry, int width) const {
    std::vector<Option> found;
    for (const Word& guess : shortlist(secrets, symmetry, width)) {
        found.push_back(appraise(secrets, symmetry, guess, (width + 3) / 4));
    }
    return found;
}

BySituation RaceSearch::best_worth(Words secrets, const Symmetry& symmetry, int width) const {
    BySituation best;
    best.fill(std::numeric_limits<std::int64_t>::min());
    for (const Option& option : options(secrets, symmetry, width)) {
        for (int situation = 0; situation < situation_count; ++situation) {
            best[situation] = std::max(best[situation], option.worth[situation]);
        }
    }
    return best;
}

}  // namespace arbitro::solver
