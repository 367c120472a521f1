// bench-race BOT BOT GAMES: two house bots in one process, with no referee. Millions of games tell apart shares that
// differ by a tenth of a point.

#include <fmt/core.h>

#include <cmath>

#include "bots/solver/players.hpp"
#include "protocol/errors.hpp"

namespace {

using namespace arbitro;

Outcome play(const Variant& variant, const std::array<sdk::Bot*, 2>& bots, Random& random) {
    std::array<sdk::Position, 2> positions;
    for (const Side side : both_sides) {
        bots[side]->begin_game(random);
        positions[side] = {.side = side, .secret = bots[side]->choose_secret(variant, random)};
    }
    Game game(variant, 100);
    while (!game.settled()) {
        const Side side = game.turn();
        const Code guess = bots[side]->choose_guess(positions[side], random);
        const sdk::Turn turn{guess, score(positions[other(side)].secret, guess)};
        positions[side].mine.push_back(turn);
        positions[other(side)].theirs.push_back(turn);
        game.guess(turn.clue);
    }
    return game.outcome();
}

}  // namespace

int main(int argc, char** argv) try {
    const int games = argc == 4 ? std::atoi(argv[3]) : 0;
    if (games < 1) throw InputError("usage: bench-race BOT BOT GAMES");
    const solver::Space space(sdk::Settings::from_environment().variant);
    const std::array bots{solver::house_bot(space, argv[1]), solver::house_bot(space, argv[2])};
    Random random(1);
    std::array<int, 2> wins{};
    for (int game = 0; game < games; ++game) {
        const int first = game % 2;
        const Outcome outcome = play(space.variant(), {bots[first].get(), bots[1 - first].get()}, random);
        if (outcome != Outcome::tie) ++wins[outcome == Outcome::starter_wins ? first : 1 - first];
    }
    const double decided = wins[0] + wins[1];
    fmt::print("{} won {}, lost {} and tied {}: {:.2f}% ± {:.2f} of the decided games\n", argv[1], wins[0], wins[1],
               games - wins[0] - wins[1], 100 * wins[0] / decided, 98 / std::sqrt(decided));
    return 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "bench-race: {}\n", error.what());
    return 2;
}
