#include "brackets/phase.hpp"

#include <algorithm>
#include <charconv>

namespace arbitro {

std::string MatchId::text() const {
    return std::to_string(phase) + '.' + std::to_string(match);
}

std::optional<MatchId> MatchId::parse(std::string_view text) {
    MatchId id;
    const char* end = text.data() + text.size();
    const char* dot = std::from_chars(text.data(), end, id.phase).ptr;
    if (dot != end) std::from_chars(dot + 1, end, id.match);
    if (id.phase < 1 || id.match < 1 || id.text() != text) return std::nullopt;
    return id;
}

std::vector<MatchPlan> ranges_of(const MatchPlan& plan) {
    if (plan.extra_pairs > 0) return {plan};
    // Enough ranges to fill the cores, each long enough to be worth starting two programs, and short enough to hold.
    const int size = 2 * std::clamp((plan.last_game - plan.first_game + 1) / 64, 10, 2500);
    std::vector<MatchPlan> ranges;
    for (int first = plan.first_game; first <= plan.last_game; first += size) {
        ranges.push_back({first, std::min(first + size - 1, plan.last_game), plan.replay_ties});
    }
    return ranges;
}

}  // namespace arbitro
