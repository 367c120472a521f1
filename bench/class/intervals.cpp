// bench-class-intervals GAMES < games.jsonl: pools each entrant's games from many exams, draws exams of GAMES games
// from the pool, and prints its name, the pool's mean score, and the share of the intervals that hold that mean.

#include <fmt/core.h>

#include <cstdlib>
#include <iostream>
#include <map>

#include "brackets/match/luck.hpp"
#include "brackets/setup.hpp"
#include "protocol/random.hpp"
#include "results/game_lines.hpp"

int main(int argc, char** argv) try {
    using namespace arbitro;
    constexpr int exams = 20'000;
    constexpr int limit = 15;
    if (argc != 2) return 2;
    const int games = std::atoi(argv[1]);
    const LuckMeter meter{Variant()};
    std::map<std::string, std::vector<std::int64_t>> pools;
    for (std::string text; std::getline(std::cin, text);) {
        const GameLine line = parse_game_line(text);
        const Side side = line.players[starter] == examiner_name ? second : starter;
        const std::vector<Move>& moves = line.game.moves[side];
        pools[line.players[side]].push_back(
            meter.score(moves, line.game.found_code(side) ? static_cast<int>(moves.size()) : limit));
    }
    Random random(1);
    for (const auto& [name, pool] : pools) {
        Scores all;
        for (const std::int64_t score : pool) all.add(score);
        const double mean = all.mean().value();
        int held = 0;
        for (int exam = 0; exam < exams; ++exam) {
            Scores drawn;
            while (drawn.games < games) drawn.add(pool[random.below(static_cast<int>(pool.size()))]);
            const auto [low, high] = drawn.interval().value();
            held += low <= mean && mean <= high ? 1 : 0;
        }
        fmt::print("{} {} {}\n", name, mean, static_cast<double>(held) / exams);
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
