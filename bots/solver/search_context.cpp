#include "bots/solver/search_context.hpp"

#include <algorithm>
#include <utility>

#include "bots/solver/heuristic.hpp"

namespace arbitro::solver {
namespace {

constexpr std::int64_t bound_range = 1 << 24;

}  // namespace

SearchContext::SearchContext(const Space& space)
    : space_(space), memo_(space.size()), weights_(weights_for(Measure::guesses_left, space.size())) {
    const auto pack = [](std::int64_t estimate, int bound) { return (estimate >> 20) * bound_range + bound; };
    for (int size = 0; size <= space.size(); ++size) {
        weights_.of_size[size] = pack(weights_.of_size[size], counting_bound(size, branches()));
    }
    weights_.hit_bonus = pack(weights_.hit_bonus, 1);
}

SearchContext::Ranking SearchContext::rank(Words secrets, const Symmetry& symmetry, int limit, int most) const {
    std::optional<CodeTable> families;
    if (std::ssize(secrets) > 1000) families.emplace(symmetry.lowest_of(space_.codes().words()));
    const CodeTable& guesses = families ? *families : space_.codes();

    thread_local std::vector<std::int64_t> costs;
    costs.resize(guesses.blocks().size() * Row::bits);
    constexpr std::size_t between_checks = 32;
    for (std::size_t first = 0; first < guesses.blocks().size(); first += between_checks) {
        check_time();
        const auto blocks = guesses.blocks().subspan(first, std::min(between_checks, guesses.blocks().size() - first));
        kernels().weigh[guesses.length()](blocks, secrets, weights_, &costs[first * Row::bits]);
    }

    // The best so far are trimmed whenever they double, and what was dropped sets a bar for the rest.
    Ranking ranking;
    std::vector<std::pair<std::int64_t, int>> leaders;
    std::int64_t bar = weights_.of_size[secrets.size()];  // That of a guess which tells nothing.
    const auto bound_in = [&](std::int64_t cost) {
        return static_cast<int>(std::ssize(secrets) + (cost & (bound_range - 1)));
    };
    const auto trim = [&] {
        std::ranges::nth_element(leaders, leaders.begin() + most - 1);
        leaders.resize(most);
        bar = leaders.back().first;
    };
    for (int index = 0; index < guesses.size(); ++index) {
        if (costs[index] >= bar) continue;
        if (bound_in(costs[index]) >= limit) {
            ranking.bound_of_rest = std::min(ranking.bound_of_rest, bound_in(costs[index]));
        } else if (families || symmetry.is_lowest(guesses[index])) {
            leaders.emplace_back(costs[index], index);
            if (std::ssize(leaders) / 2 > most) trim();
        }
    }
    if (std::ssize(leaders) > most) trim();
    std::ranges::sort(leaders);
    for (const auto& [cost, index] : leaders) ranking.candidates.push_back({guesses[index], cost, bound_in(cost)});
    return ranking;
}

}  // namespace arbitro::solver
