#include "brackets/phase.hpp"

#include <algorithm>

namespace arbitro {

std::vector<MatchPlan> ranges_of(const MatchPlan& plan) {
    if (plan.extra_pairs > 0 || plan.whole) return {plan};
    // Enough ranges to fill the cores, each long enough to be worth starting two programs, and short enough to hold.
    const int size = 2 * std::clamp((plan.last_game - plan.first_game + 1) / 64, 10, 2500);
    std::vector<MatchPlan> ranges;
    for (int first = plan.first_game; first <= plan.last_game; first += size) {
        ranges.push_back({first, std::min(first + size - 1, plan.last_game), plan.replay_ties});
    }
    return ranges;
}

}  // namespace arbitro
