// bench-class-intervals GAMES < games.jsonl: pools each entrant's games from many exams, and draws exams from the pool.
// It prints the name, the pool's mean score, the deviation of a solved game's, the pool's mark, the share of the
// intervals that hold that mark, the share of exams that pass, and the milliseconds of CPU that scoring a game took.

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <map>

#include "protocol/random.hpp"
#include "referee/games/marking.hpp"
#include "results/game_lines.hpp"

int main(int argc, char** argv) try {
    using namespace arbitro;
    constexpr int exams = 10'000;
    if (argc != 2) return 2;
    const Rules rules = default_rules(FormatKind::exam);
    Marking marking;
    Observer silent;
    measure_house_bots(marking, rules, {{}, silent});
    const Scale scale(rules, marking);
    std::map<std::string, std::vector<Tally>> pools;
    std::map<std::string, std::clock_t> cpu;
    for (std::string text; std::getline(std::cin, text);) {
        const std::clock_t began = std::clock();
        const GameLine line = parse_game_line(text);
        const std::string& name = line.players[line.game.slot.side_of(0)];
        Tally& game = pools[name].emplace_back(exam_tally(rules, line.game));
        cpu[name] += std::clock() - began;
        // The slow pupil crashes where it would run out of time, and is charged as if it had.
        if (name == "slow" && game.solved.games == 0)
            game += {.timeouts = 1, .microseconds = rules.move_time.count() * 1000};
    }
    Random random(1);
    for (const auto& [name, pool] : pools) {
        Tally all;
        for (const Tally& game : pool) all += game;
        const double mark = scale.grade(all).mark;
        double held = 0;
        double passed = 0;
        for (int exam = 0; exam < exams; ++exam) {
            Tally drawn;
            while (drawn.scores.games < std::atoi(argv[1]) && end_of_exam(rules, drawn) == ExamEnd::none)
                drawn += pool[random.below(static_cast<int>(pool.size()))];
            const Grade grade = scale.grade(drawn);
            held += grade.interval && (*grade.interval)[0] <= mark && mark <= (*grade.interval)[1] ? 1 : 0;
            passed += grade.mark >= scale.pass ? 1 : 0;
        }
        const auto solved = static_cast<double>(all.solved.games);
        const double deviation = std::sqrt(static_cast<double>(all.solved.squares) / solved -
                                           std::pow(static_cast<double>(all.solved.sum) / solved, 2)) /
                                 1000;
        fmt::print("{} {} {} {} {} {} {}\n", name, all.scores.mean().value(), deviation, mark, held / exams,
                   passed / exams,
                   1000.0 * static_cast<double>(cpu[name]) / CLOCKS_PER_SEC / static_cast<double>(pool.size()));
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
