#include "referee/author/match/head_to_head.hpp"
#include "referee/cli/executor_options.hpp"
#include "referee/cli/play_options.hpp"
#include "referee/cli/signals.hpp"
#include "referee/cli/tournament_options.hpp"
#include "referee/entries/bot.hpp"
#include "referee/tournament/creation.hpp"

namespace arbitro {
namespace {

constexpr int default_match_games = 100;
constexpr int default_test_games = 50'000;

TournamentSpec spec_for_match(const Arguments& arguments) {
    TournamentSpec spec;
    for (const std::string& bot : arguments.operands) spec.entries.push_back(entry_for_argument(bot));
    const std::string& first = spec.entries[0].entrant.name;
    std::string& other = spec.entries[1].entrant.name;
    if (other == first) other += " (2)";

    Setup& setup = spec.setup;
    setup = default_setup(FormatKind::gauntlet);
    setup.name = first + " against " + other;
    setup.seed = arguments.get("seed").value_or("");
    apply_rule_options(arguments, setup.rules);
    setup.options.games_per_pairing =
        arguments.get<int>("games").value_or(arguments.has("sprt") ? default_test_games : default_match_games);
    return spec;
}

int play_match_command(const Arguments& arguments, const Context& context) {
    const bool kept = arguments.has("out");
    RunOptions options = run_options_from(arguments);
    options.check_files = false;
    TournamentSpec spec = spec_for_match(arguments);

    catch_signals();
    std::optional<TemporaryFolder> scratch;
    const Path folder = kept ? *arguments.get<Path>("out") : scratch.emplace().path();
    BuildSettings build = build_settings(arguments);
    build.plays_elsewhere = executor_choice(arguments).on_slurm.has_value();
    const Fd lock = create_tournament(std::move(spec), folder, build, context);
    if (arguments.has("sprt")) head_to_head::set_test(folder, *arguments.get("sprt"));
    return play_match_and_report(folder, options, kept, arguments.has("json"), context);
}

const Registration match_registration([] {
    return Command{
        .name = "match",
        .audience = Audience::authors,
        .summary = "Play two bots head to head, and say which is stronger",
        .operands = "BOT BOT",
        .least_operands = 2,
        .most_operands = 2,
        .description =
            "The bots start in turn, and a tie counts as a game. The score, its 95% interval and the lead in "
            "Elo are the first bot's. Ctrl-C prints the result so far. A fault ends the match, with status 1.\n"
            "With one --seed, two versions of a bot meet the same secrets, if the opponent plays from its "
            "seed as the house bots do.",
        .options =
            Options{{"games", "N", "Games to play (default 100), or the most under --sprt (default 50000)",
                     whole_number(1, max_games_per_pairing)},
                    {"sprt", "ELO0,ELO1", "Stop once the games tell a lead of ELO0 from one of ELO1, with 5% errors",
                     [](const std::string& text) { return head_to_head::Sprt::parse(text), text; }},
                    {"out", "DIR", "Keep the match as a tournament, to replay or resume", folder_value},
                    {"json", "", "Print the result as JSON"}} +
            head_to_head_options() + seed_option() + variant_options() + limit_options() + running_options(),
        .examples = {"arbitro match mine house:knuth", "arbitro match new old --sprt 0,10 --out test"},
        .run = play_match_command};
});

}  // namespace
}  // namespace arbitro
