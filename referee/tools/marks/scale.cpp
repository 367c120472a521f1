#include "referee/tools/marks/scale.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "referee/entries/bot.hpp"
#include "referee/tournament/unit.hpp"

namespace arbitro::marks {
namespace {

/// It has the exam's games, and none of its limits on time and memory.
Yardstick yardstick_of(const std::string& bot, const Setup& exam, const Context& context) {
    const TemporaryFolder logs;
    const Rules rules{.variant = exam.rules.variant,
                      .max_guesses = exam.rules.max_guesses,
                      .exam_games = exam.rules.exam_games,
                      .exam_limit = exam.rules.exam_limit};
    const PlaySettings settings{.rules = rules, .folder = logs.path(), .exam_seed = exam.seed};
    const Unit unit{.id = {{1, 1}},
                    .plan = {.last_game = rules.exam_games, .replay_ties = false},
                    .names = {bot, std::string(examiner_name)},
                    .programs = {entry_for(bot, logs.path()).program}};
    Yardstick yardstick;
    const auto count = [&](const GameRecord& game) {
        yardstick.histogram.add(game, entrants_side(game), rules.exam_limit);
        context.observer.progress(static_cast<double>(game.slot.game) / rules.exam_games, bot + " sits the exam");
    };
    const MatchResult result = UnitPlayer(settings, nullptr, context).play(unit, {.on_game = count}).result.value();
    if (result.faults[0]) throw MachineError(bot + " could not sit the exam: " + result.faults[0]->detail);
    yardstick.score = result.tallies[0].scores.mean().value();
    return yardstick;
}

}  // namespace

void Histogram::add(int guesses) {
    games.resize(std::max<std::size_t>(games.size(), guesses + 1));
    ++games[guesses];
}

void Histogram::add(const GameRecord& game, Side side, int limit) {
    add(game.found_code(side) && !game.faults[side] ? static_cast<int>(game.moves[side].size()) : limit);
}

double Histogram::share(int guesses) const {
    if (guesses >= std::ssize(games)) return 0;
    return static_cast<double>(games[guesses]) / static_cast<double>(std::reduce(games.begin(), games.end()));
}

Scale::Scale(const Setup& exam, const Grading& given, const Context& context)
    : grading(given),
      limit(exam.rules.exam_limit),
      consistent(yardstick_of("house:consistent", exam, context)),
      deep(yardstick_of("house:deep", exam, context)) {}

double Scale::mark_for(double score, bool late) const {
    const double weak = consistent.score;
    const double strong = deep.score;
    double mark = grading.top;
    if (score >= limit) {
        mark = 0;
    } else if (score > strong && score > weak) {
        mark = grading.pass * (limit - score) / (limit - weak);
    } else if (score > strong) {
        mark = grading.pass + (grading.top - grading.pass) * (weak - score) / (weak - strong);
    }
    return std::round(100 * std::max(0.0, mark - (late ? grading.late_penalty : 0))) / 100;
}

}  // namespace arbitro::marks
