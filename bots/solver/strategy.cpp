#include "bots/solver/strategy.hpp"

#include <memory>

#include "bots/solver/race_book.hpp"
#include "bots/solver/solitaire.hpp"
#include "protocol/errors.hpp"
#include "protocol/text.hpp"

namespace arbitro::solver {
namespace {

Strategy consistent_strategy(std::uint64_t seed) {
    return [seed](Words secrets, History history) {
        // The bot has drawn its secret and each earlier guess.
        Random random(seed);
        for (std::size_t draws = 0; draws <= history.size(); ++draws) random.next();
        return secrets[random.below(static_cast<int>(secrets.size()))];
    };
}

Strategy solitary_racer(const Space& space) {
    const Turn idle = idle_turn(space, space.variant().code_at(0));
    const int codes_left = Fitting(space, {&idle, 1}).size();
    return [&space, codes_left, racer = std::make_shared<const Racer>(space)](Words secrets, History history) {
        const RaceMove move = racer->move(secrets, history);
        const int stage = stage_of(history.empty() ? space.size() : codes_left);
        return Word::of(move.guesses[move.choice[situation_of(starter, stage)]]);
    };
}

}  // namespace
Strategy one_step_strategy(const Space& space, Measure measure) {
    return [heuristic = Heuristic(space, measure)](Words secrets, History history) {
        return heuristic.choose(secrets, history);
    };
}

Strategy strategy_named(const Space& space, std::string_view name, std::uint64_t seed) {
    if (name == "consistent") return consistent_strategy(seed);
    if (name == "racer") return solitary_racer(space);
    if (name == "knuth") return one_step_strategy(space, Measure::worst_part);
    if (name == "parts") return one_step_strategy(space, Measure::most_parts);
    if (name == "entropy") return one_step_strategy(space, Measure::entropy);
    if (name == "deep") {
        const std::optional<Book> book = Book::stored(name, space.variant());
        return book ? strategy_in(*book) : one_step_strategy(space, Measure::guesses_left);
    }
    throw InputError("there is no strategy named " + quote(name));
}

}  // namespace arbitro::solver
