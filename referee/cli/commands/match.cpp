#include "referee/cli/play_options.hpp"
#include "referee/cli/tournament_options.hpp"
#include "referee/duel/report.hpp"
#include "referee/entries/bot.hpp"
#include "referee/seats/interruption.hpp"
#include "referee/tournament/founding.hpp"

namespace arbitro {
namespace {

constexpr int default_match_games = 100;
constexpr int default_test_games = 50'000;

// Only a single word can be a NAME here: the '=' of "python3 bot.py --depth=2" is the bot's own.
Entry entry_for_operand(const std::string& text) {
    std::error_code error;
    const bool named = text.find('=') < text.find_first_of(" \t/") && !std::filesystem::exists(text, error);
    return named ? entry_for_option(text) : entry_for(text, std::filesystem::current_path());
}

Proposal proposal_for_match(const Arguments& arguments) {
    Proposal proposal;
    for (const std::string& bot : arguments.operands) proposal.entries.push_back(entry_for_operand(bot));
    const std::string& first = proposal.entries[0].entrant.name;
    std::string& other = proposal.entries[1].entrant.name;
    if (other == first) other += " (2)";

    Setup& setup = proposal.setup;
    setup.name = first + " against " + other;
    setup.format = FormatKind::gauntlet;
    setup.seed = seed_from(arguments).value_or("");
    apply_rule_options(arguments, setup.rules);
    setup.rules.games_per_pairing =
        static_cast<int>(arguments.number("games", 1, max_games_per_pairing)
                             .value_or(arguments.has("sprt") ? default_test_games : default_match_games));
    return proposal;
}

int play_match_command(const Arguments& arguments) {
    const bool tested = arguments.parsed("sprt", duel::Sprt::parse).has_value();
    const bool kept = arguments.has("out");
    if (arguments.text("out") == "") throw InputError("--out: it needs the name of a folder");
    RunOptions options = run_options_from(arguments);
    options.check_files = false;
    Proposal proposal = proposal_for_match(arguments);

    catch_signals();
    std::optional<TemporaryFolder> scratch;
    const Path folder = kept ? Path(*arguments.text("out")) : scratch.emplace().path();
    const Fd lock = found_tournament(std::move(proposal), folder, sandbox_mode(arguments), jobs_from(arguments));
    if (tested) duel::set_test(folder, *arguments.text("sprt"));
    const auto play = [&] { return duel::conclude(duel::play(folder, options), folder, kept, arguments.has("json")); };
    return kept ? resumably(folder, play) : play();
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
            Options{{"games", "N", "Games to play (default 100), or the most under --sprt (default 50000)"},
                    {"sprt", "ELO0,ELO1", "Stop once the games tell a lead of ELO0 from one of ELO1, with 5% errors"},
                    {"out", "DIR", "Keep the match as a tournament, to replay or resume"},
                    {"json", "", "Print the result as JSON"}} +
            seed_option() + variant_options() + limit_options() + running_options(),
        .examples = {"arbitro match mine house:knuth", "arbitro match new old --sprt 0,10 --out trial"},
        .run = play_match_command};
});

}  // namespace
}  // namespace arbitro
