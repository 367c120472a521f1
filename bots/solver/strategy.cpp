#include "bots/solver/strategy.hpp"

#include "bots/solver/heuristic.hpp"
#include "protocol/errors.hpp"
#include "protocol/text.hpp"

namespace arbitro::solver {
namespace {

Strategy one_step(const Space& space, Measure measure) {
    return [heuristic = Heuristic(space, measure)](Words secrets, History history) {
        return heuristic.choose(secrets, history);
    };
}

}  // namespace

Strategy strategy_named(const Space& space, std::string_view name) {
    if (name == "knuth") return one_step(space, Measure::worst_part);
    if (name == "parts") return one_step(space, Measure::most_parts);
    if (name == "entropy") return one_step(space, Measure::entropy);
    if (name == "deep") return one_step(space, Measure::guesses_left);
    throw InputError("there is no strategy named " + quote(name));
}

}  // namespace arbitro::solver
