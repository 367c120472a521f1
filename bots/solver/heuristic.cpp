#include "bots/solver/heuristic.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <tuple>
#include <utility>

#include "bots/solver/partition.hpp"
#include "bots/solver/symmetry.hpp"

namespace arbitro::solver {
namespace {

constexpr int fraction_bits = 28;
constexpr std::int64_t one_bit = std::int64_t{1} << fraction_bits;

/// Squaring doubles a logarithm, which brings its next binary digit to the front.
std::int64_t fixed_log2(std::uint64_t number) {
    std::int64_t log = 63 - std::countl_zero(number);
    std::uint64_t mantissa = number << (31 - log);
    for (int bit = 0; bit < fraction_bits; ++bit) {
        mantissa = mantissa * mantissa >> 31U;
        const std::uint64_t digit = mantissa >> 32U;
        mantissa >>= digit;
        log = 2 * log + static_cast<std::int64_t>(digit);
    }
    return log;
}

/// n log2 n. Each logarithm is the sum of its prime factors', so that sums which are equal in theory are equal here.
std::vector<std::int64_t> entropy_weights(int largest) {
    std::vector<std::int64_t> weights(largest + 1);
    for (std::int64_t prime = 2; prime <= largest; ++prime) {
        if (weights[prime] != 0) continue;
        const std::int64_t log = fixed_log2(prime);
        for (std::int64_t power = prime; power <= largest; power *= prime) {
            for (std::int64_t multiple = power; multiple <= largest; multiple += power) weights[multiple] += log;
        }
    }
    for (int size = 2; size <= largest; ++size) weights[size] *= size;
    return weights;
}

struct Choice {
    std::int64_t cost = std::numeric_limits<std::int64_t>::max();
    bool cannot_hit = true;
    Word guess;

    bool beats(const Choice& other) const {
        return std::tie(cost, cannot_hit, guess.places) < std::tie(other.cost, other.cannot_hit, other.guess.places);
    }
};

Word lightest_in(const CodeTable& guesses, Words secrets, const Weights& weights) {
    thread_local std::vector<std::int64_t> costs;
    guesses.weigh(secrets, weights, costs);
    const std::int64_t lowest = std::ranges::min(costs);
    std::optional<Word> first;
    auto secret = secrets.begin();
    for (int index = 0; index < guesses.size(); ++index) {
        if (costs[index] != lowest) continue;
        while (secret != secrets.end() && *secret < guesses[index]) ++secret;
        if (secret != secrets.end() && *secret == guesses[index]) return *secret;
        if (!first) first = guesses[index];
    }
    return *first;
}

/// The least that a guess which cannot hit may cost with this many parts: that of equal ones.
std::int64_t cost_if_even(int secrets, int parts, int hit, const Weights& weights) {
    PartSizes sizes{};
    for (int part = 0; part < parts; ++part) sizes[part] = (secrets + part) / parts;
    return cost_of(sizes, hit, weights);
}

/// With few codes left, counting parts is far cheaper than weighing them and rules out nearly every guess.
/// Gives up if it does not.
std::optional<Word> lightest_by_parts(const Space& space, Words secrets, const Weights& weights) {
    thread_local Partition partition;
    thread_local Merits merits;
    const int size = static_cast<int>(secrets.size());
    Choice best;
    const auto consider = [&](Word guess) {
        const PartSizes& sizes = partition.count(secrets, guess);
        const Choice choice{cost_of(sizes, space.hit(), weights), sizes[space.hit()] == 0, guess};
        if (choice.beats(best)) best = choice;
    };
    const auto may_win = [&](std::int64_t cost, Word guess) { return Choice{cost, true, guess}.beats(best); };

    bool nearly_perfect = false;
    for (const Word& secret : secrets) {
        consider(secret);
        const auto parts = clue_count - std::ranges::count(partition.sizes(), 0);
        if (parts == size) return secret;
        nearly_perfect = nearly_perfect || parts == size - 1;
    }
    const int most_parts = std::min(size, space.hit() - 1);
    if (!may_win(cost_if_even(size, most_parts, space.hit(), weights), {})) return best.guess;

    // The first guess to leave every code alone is unbeatable, but one that may hit and pairs two has its merit too.
    const int highest = merits.measure(space.codes(), secrets, nearly_perfect ? Merits::unreachable : size);
    int patience = 4 * space.size() / size;
    for (int parts = std::min(highest, most_parts); parts > 1; --parts) {
        const std::int64_t least = cost_if_even(size, parts, space.hit(), weights);
        if (!may_win(least, {})) break;
        merits.each_with(parts, [&](int index) {
            if (!may_win(least, space.codes()[index])) return false;
            consider(space.codes()[index]);
            return --patience > 0;
        });
        if (patience <= 0) return std::nullopt;
    }
    return best.guess;
}

/// Of these codes, those that are the lowest of their families: all of them, or an even spread of at most `room`.
std::vector<Word> spread_of(Words codes, const Symmetry& symmetry, std::size_t room) {
    // One code at random from each stretch, since a fixed step would fall in with the digits' own period.
    const auto one_in = [&](std::size_t step) {
        std::vector<Word> found;
        Random random(step);
        for (std::size_t first = 0; first < codes.size(); first += step) {
            const auto stretch = static_cast<int>(std::min(step, codes.size() - first));
            const Word code = codes[first + (stretch == 1 ? 0 : random.below(stretch))];
            if (symmetry.is_lowest(code)) found.push_back(code);
        }
        return found;
    };
    const std::size_t probe_step = codes.size() / 8192 + 1;
    std::vector<Word> spread = one_in(std::max<std::size_t>(one_in(probe_step).size() * probe_step / room, 1));
    if (const std::size_t found = spread.size(); found > room) {
        for (std::size_t i = 0; i < room; ++i) spread[i] = spread[i * found / room];
        spread.resize(room);
    }
    return spread;
}

/// One guess of each family or, if those are too many, a sample of which up to half may be the secret.
std::vector<Word> guesses_to_weigh(const Space& space, Words secrets, History history) {
    constexpr std::size_t largest_sample = 1 << 17;
    if (history.empty()) return distinct_openings(space.variant());
    const Symmetry symmetry = Symmetry(space.variant(), history).among(secrets);
    const std::size_t room = std::min(Heuristic::most_comparisons / secrets.size(), largest_sample);
    if (std::cmp_less_equal(space.size(), room)) return symmetry.lowest_of(space.codes().words());
    std::vector<Word> inside = spread_of(secrets, symmetry, room / 2);
    if (inside.empty()) inside.push_back(secrets.front());
    const std::vector<Word> anywhere = spread_of(space.codes().words(), symmetry, room - inside.size());
    std::vector<Word> guesses;
    std::set_union(inside.begin(), inside.end(), anywhere.begin(), anywhere.end(), std::back_inserter(guesses));
    return guesses;
}

/// For so few guesses that they would leave a block nearly empty.
Word lightest_of_few(Words guesses, Words secrets, int hit, const Weights& weights) {
    Partition partition;
    Choice best;
    for (const Word& guess : guesses) {
        const PartSizes& sizes = partition.count(secrets, guess);
        const Choice choice{cost_of(sizes, hit, weights), sizes[hit] == 0, guess};
        if (choice.beats(best)) best = choice;
    }
    return best.guess;
}

}  // namespace

Weights weights_for(Measure measure, int largest_part) {
    Weights weights;
    switch (measure) {
        case Measure::worst_part:
            for (int size = 0; size <= largest_part; ++size) weights.of_size.push_back(size);
            weights.worst_part_only = true;
            break;
        case Measure::most_parts:
            weights.of_size.assign(largest_part + 1, -1);
            weights.of_size[0] = 0;
            break;
        case Measure::entropy:
            weights.of_size = entropy_weights(largest_part);
            break;
        case Measure::guesses_left:
            weights.of_size = entropy_weights(largest_part);
            for (int size = 1; size <= largest_part; ++size) weights.of_size[size] -= one_bit;
            weights.hit_bonus = 3 * one_bit;
            break;
    }
    return weights;
}

std::int64_t cost_of(const PartSizes& sizes, int hit, const Weights& weights) {
    std::int64_t cost = weights.of_size[sizes[hit]];
    for (int clue = 0; clue < hit - 1; ++clue) {
        const std::int64_t weight = weights.of_size[sizes[clue]];
        cost = weights.worst_part_only ? std::max(cost, weight) : cost + weight;
    }
    return cost - sizes[hit] * weights.hit_bonus;
}

Word Heuristic::choose(Words secrets, History history) const {
    constexpr std::size_t few = 48;
    // Finding one guess's family takes about as long as scoring it against this many codes.
    constexpr std::size_t worth_symmetry = 256;
    if (secrets.size() <= 2) return secrets.front();
    if (secrets.size() <= few) {
        if (const std::optional<Word> guess = lightest_by_parts(space_, secrets, weights_)) return *guess;
    }
    const bool affordable = std::ssize(secrets) * space_.size() <= most_comparisons;
    if (affordable && (secrets.size() < worth_symmetry || history.size() > 1)) {
        return lightest_in(space_.codes(), secrets, weights_);
    }
    std::vector<Word> guesses = guesses_to_weigh(space_, secrets, history);
    if (guesses.size() <= 16) return lightest_of_few(guesses, secrets, space_.hit(), weights_);
    return lightest_in(CodeTable(std::move(guesses)), secrets, weights_);
}

}  // namespace arbitro::solver
