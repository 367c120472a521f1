#include "referee/classroom/scale.hpp"

#include <algorithm>
#include <cmath>

#include "referee/entries/bot.hpp"
#include "referee/entries/languages/runtimes.hpp"
#include "referee/games/sitting.hpp"

namespace arbitro::classroom {
namespace {

/// It has the exam's games, and none of its limits on time and memory.
Yardstick yardstick_of(const std::string& bot, const Setup& exam, const Context& context) {
    const Rules rules{
        .variant = exam.rules.variant, .max_guesses = exam.rules.max_guesses, .exam_limit = exam.rules.exam_limit};
    const int games = exam.options.exam_games;
    Observer silent;
    Launcher launcher(open_sandbox(SandboxMode::off, {}, {context.stop, silent}), context);
    Yardstick yardstick;
    const MatchResult result =
        sit_exam({launcher, entry_for(bot, "/").program, rules}, exam.seed, games, [&](const GameRecord& game) {
            yardstick.histogram.add(game.guesses_counted(game.slot.side_of(0), rules.exam_limit));
            context.observer.progress(static_cast<double>(game.slot.game) / games, bot + " sits the exam");
        });
    if (result.faults[0]) throw MachineError(bot + " could not sit the exam: " + result.faults[0]->detail);
    yardstick.score = result.tallies[0].scores.mean().value();
    return yardstick;
}

}  // namespace

Scale scale_of(const Setup& exam, const Grading& grading, const Context& context) {
    return {grading, exam.rules.exam_limit, yardstick_of("house:consistent", exam, context),
            yardstick_of("house:deep", exam, context)};
}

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

}  // namespace arbitro::classroom
