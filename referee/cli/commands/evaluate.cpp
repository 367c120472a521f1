#include <fmt/core.h>
#include <unistd.h>

#include "brackets/seeds.hpp"
#include "referee/cli/play_options.hpp"
#include "referee/cli/terminal.hpp"
#include "referee/evaluate/report.hpp"
#include "referee/seats/interruption.hpp"

namespace arbitro {
namespace {

int evaluate_command(const Arguments& arguments) {
    Evaluation evaluation{.seed = seed_from(arguments).value_or(random_seed())};
    apply_rule_options(arguments, evaluation.rules);
    const std::int64_t sample = arguments.number("sample", 1, 1'000'000'000).value_or(evaluation.rules.variant.size());
    const int jobs = jobs_from(arguments);
    catch_signals();
    const Sparring sparring(arguments, arguments.operands);
    const Entry& entry = sparring.entries().front();
    evaluation.bot = entry.entrant.name;

    if (entry.entrant.build_fault) {
        evaluation.examination.breakdown = {.fault = *entry.entrant.build_fault};
    } else {
        const Seeds seeds(evaluation.seed);
        const std::uint64_t bot_seed = seeds.for_bot("evaluate", {}, starter);
        const solver::Space space(evaluation.rules.variant);
        const std::vector<Code> secrets = sample_of(space, sample, seeds.hash("sample"));
        ProgressBar bar(!arguments.has("quiet") && entry.program.kind != Program::Kind::console);
        const auto progress = [&](int done) {
            bar.show(done / static_cast<double>(secrets.size()), fmt::format("{} of {} secrets", done, secrets.size()));
        };
        evaluation.examination =
            examine(entry, sparring.sandbox(), {space, evaluation.rules, secrets, bot_seed, jobs, progress});
        if (!evaluation.examination.breakdown && !arguments.has("no-odds")) {
            const auto house_progress = [&](double share) { bar.show(share, "the house bots' games, for the odds"); };
            evaluation.odds = odds_against_house(space, evaluation.examination.counts, bot_seed, jobs, house_progress);
        }
    }
    print_result(arguments.has("json") ? evaluation_json(evaluation)
                                       : evaluation_text(evaluation, wants_colour(STDOUT_FILENO)));
    return evaluation.examination.breakdown ? exit_status::fault_found : exit_status::done;
}

const Registration evaluate_registration([] {
    return Command{
        .name = "evaluate",
        .audience = Audience::authors,
        .summary = "Count a bot's guesses over every secret",
        .operands = "BOT",
        .least_operands = 1,
        .most_operands = 1,
        .description =
            "The bot plays one refereed game for each secret, with one bot seed throughout. It starts, and its "
            "opponent misses on purpose. The report has the histogram, the worst secrets, the time of each move, "
            "and the odds against each house bot that the histograms imply.\n"
            "It stops at the first fault, with status 1.",
        .options = Options{{"sample", "N", "Play N secrets drawn at random (default: all)"},
                           {"no-odds", "", "Leave out the odds, which are slow in the largest variants"},
                           {"json", "", "Print JSON"},
                           {"jobs", "N", "Games to play at once (default: the number of cores)"}} +
                   variant_options() + limit_options() + seed_option() + sandbox_option() + quiet_option(),
        .examples = {"arbitro evaluate house:deep", "arbitro evaluate \"python3 bot.py\" --sample 500"},
        .run = evaluate_command};
});

}  // namespace
}  // namespace arbitro
