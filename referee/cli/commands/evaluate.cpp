#include <unistd.h>

#include "brackets/seeds.hpp"
#include "referee/author/evaluate/report.hpp"
#include "referee/cli/play_options.hpp"
#include "referee/cli/signals.hpp"
#include "referee/cli/terminal.hpp"
#include "referee/entries/bot.hpp"
#include "referee/entries/build/prepared_bots.hpp"

namespace arbitro {
namespace {

int evaluate_command(const Arguments& arguments, const Context& context) {
    Evaluation evaluation{.seed = arguments.get("seed").value_or(random_seed())};
    for (const std::string name : {"exam-time", "secrets"}) {
        if (arguments.has(name) && !arguments.has("sample")) throw InputError("--" + name + " goes with --sample");
    }
    if (arguments.has("sample")) evaluation.rules = default_rules(FormatKind::exam);
    apply_rule_options(arguments, evaluation.rules);
    if (!arguments.has("sample")) evaluation.rules.variant.require_small("without --sample N, evaluate");
    HiddenPaths hidden;
    if (arguments.has("secrets")) hidden.insert(std::filesystem::canonical(*arguments.get<Path>("secrets")));
    const int jobs = jobs_from(arguments);
    catch_signals();
    const PreparedBots bots({entry_for(arguments.operands[0], ".")}, hidden, build_settings(arguments), context);
    const Entry& entry = bots.entries.front();
    evaluation.bot = entry.entrant.name;

    if (entry.entrant.build_fault) {
        evaluation.examination.fault = report_on_build(*entry.entrant.build_fault, build_output(entry));
    } else {
        const Seeds seeds(evaluation.seed);
        std::optional<solver::Space> space;
        if (evaluation.rules.has_even_odds()) space.emplace(evaluation.rules.variant);
        const Examination& examination = evaluation.examination =
            examine(entry, bots.sandbox,
                    {space ? &*space : nullptr, evaluation.rules, seeds, arguments.get<int>("sample"), jobs}, context);
        try {
            if (Marking marking;
                examination.tally && !examination.interrupted && (space || !arguments.has("no-odds"))) {
                measure_house_bots(marking, evaluation.rules, context);
                evaluation.grade = Scale(evaluation.rules, marking).grade(*examination.tally);
            }
            if (space && !examination.fault && !examination.interrupted && !arguments.has("no-odds"))
                evaluation.odds = odds_against_house(*space, examination.counts, common_bot_seed(seeds), jobs, context);
        } catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch): the rest is printed, and then it stops.
        }
        evaluation.examination.interrupted = context.stop.stop_requested();
    }
    print_result(arguments.has("json") ? evaluation_json(evaluation)
                                       : evaluation_text(evaluation, wants_colour(STDOUT_FILENO)));
    throw_if_stopped(context.stop);
    return evaluation.examination.fault ? exit_status::fault_found : exit_status::done;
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
            "The bot plays one refereed game for each secret, with one bot seed throughout. Its "
            "opponent misses on purpose. With --sample it sits an exam, by an exam's rules, and gets its mark. The "
            "report has the histogram, "
            "the worst secrets, the score that an exam would "
            "give, the time of each move, and the odds against each house bot that the histograms imply.\n"
            "A fault gives status 1, and without --sample ends it. Ctrl-C prints the result so far.",
        .options =
            Options{
                {"sample", "N", "Play N random secrets, each with its own bot seed (default: all, with one)",
                 whole_number(1, 1'000'000'000)},
                {"no-odds", "", "Leave out what takes the house bots long: the odds, and on a large board the mark"},
                {"json", "", "Print JSON"},
                {"jobs", "N", "Games to play at once (default: the number of cores)", jobs_value()}} +
            variant_options() + limit_options() + exam_options() + seed_option() + sandbox_option() + quiet_option(),
        .examples = {"arbitro evaluate house:deep", "arbitro evaluate \"python3 bot.py\" --sample 500"},
        .run = evaluate_command};
});

}  // namespace
}  // namespace arbitro
