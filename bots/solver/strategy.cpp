#include "bots/solver/strategy.hpp"

#include <algorithm>
#include <memory>

#include "bots/solver/partition.hpp"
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

/// Up to this many codes, a whole strategy is played out in a fraction of a second.
constexpr int most_played_out = 8000;

int total_of(const Heuristic& heuristic, Words secrets, std::vector<Turn>& history) {
    if (secrets.size() <= 2) return std::max(2 * static_cast<int>(secrets.size()) - 1, 0);
    const Word guess = heuristic.choose(secrets, history);
    const Partition partition(secrets, guess);
    int total = static_cast<int>(secrets.size());
    for (int clue = 0; clue < clue_number(guess.code().length(), guess.code().length()); ++clue) {
        history.push_back({guess.code(), numbered_clue(clue)});
        total += total_of(heuristic, partition[clue], history);
        history.pop_back();
    }
    return total;
}

/// It plays each one-step strategy out from here, and takes the guess of the best. So it does no worse than any.
Strategy best_of_one_step(const Space& space) {
    const std::array all{Heuristic(space, Measure::guesses_left), Heuristic(space, Measure::most_parts),
                         Heuristic(space, Measure::entropy), Heuristic(space, Measure::worst_part)};
    return [all](Words secrets, History history) {
        std::vector<Turn> line(history.begin(), history.end());
        std::array<int, std::tuple_size_v<decltype(all)>> totals{};
        std::ranges::transform(all, totals.begin(), [&](const Heuristic& one) { return total_of(one, secrets, line); });
        return all[std::ranges::min_element(totals) - totals.begin()].choose(secrets, history);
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
        if (book) return strategy_in(*book);
        return space.size() <= most_played_out ? best_of_one_step(space)
                                               : one_step_strategy(space, Measure::guesses_left);
    }
    throw InputError("there is no strategy named " + quote(name));
}

}  // namespace arbitro::solver
