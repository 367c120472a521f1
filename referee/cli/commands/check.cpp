#include <unistd.h>

#include <algorithm>

#include "base/thread_pool.hpp"
#include "referee/author/check/report.hpp"
#include "referee/cli/play_options.hpp"
#include "referee/cli/signals.hpp"
#include "referee/cli/terminal.hpp"
#include "referee/entries/bot.hpp"
#include "referee/entries/bot_toml.hpp"
#include "referee/entries/build/prepared_bots.hpp"
#include "referee/entries/intake/folder.hpp"
#include "referee/entries/languages/source_text.hpp"
#include "referee/tournament/tournament_file.hpp"

namespace arbitro {
namespace {

constexpr Milliseconds check_limit = std::chrono::seconds(5);

struct Examinees {
    std::vector<Entry> entries;
    bool is_class = false;
    Rules rules;
    HiddenPaths hidden;
};

Examinees examinees_at(const std::string& operand, const Context& context) {
    std::error_code error;
    if ((std::filesystem::is_directory(operand, error) && !has_bot_toml(operand)) || is_entries_archive(operand)) {
        std::vector<Entry> entries = entries_in(operand, usual_recipes(), context);
        const bool is_class = entries[0].origin.place != shown(Path(operand));
        return {std::move(entries), is_class};
    }
    if (std::filesystem::is_regular_file(operand, error) && extension_of(operand) == "toml" &&
        Path(operand).filename() != "bot.toml") {
        TournamentSpec spec = read_tournament_file(operand, context);
        std::erase_if(spec.entries, [](const Entry& entry) { return entry.program.kind == Program::Kind::console; });
        if (spec.entries.empty()) throw InputError(shown(operand) + " lists no program to check");
        return {std::move(spec.entries), true, spec.setup.rules, spec.hidden};
    }
    Entry entry = entry_for(operand, std::filesystem::current_path());
    if (entry.program.kind == Program::Kind::console)
        throw InputError("check is for programs, and console is a person");
    return {{std::move(entry)}};
}

/// A Spectrum keeps the contest's limit: its time is emulated, so nobody waits that long.
Rules check_rules(const Arguments& arguments, Rules rules, Program::Kind kind) {
    if (kind != Program::Kind::tape) {
        rules.start_time = std::min(rules.start_limit(), check_limit);
        rules.move_time = std::min(rules.move_time, check_limit);
    }
    apply_rule_options(arguments, rules);
    if (rules.start_time && !arguments.has("start-time") && arguments.has("move-time")) {
        rules.start_time = std::max(*rules.start_time, rules.move_time);
    }
    return rules;
}

std::string check_report(const Arguments& arguments, const std::vector<Checklist>& lists, bool is_class) {
    if (arguments.has("json")) return is_class ? class_json(lists) : checklist_json(lists[0]);
    if (arguments.has("csv")) return is_class ? class_csv(lists) : checklist_csv(lists[0]);
    const bool colour = wants_colour(STDOUT_FILENO);
    return is_class ? class_text(lists, colour) : checklist_text(lists[0], colour);
}

int check_command(const Arguments& arguments, const Context& context) {
    arguments.at_most_one_of({"json", "csv"});
    catch_signals();
    Examinees examinees = examinees_at(arguments.operands[0], context);
    check_rules(arguments, examinees.rules, Program::Kind::process);  // A wrong option is refused before any build.
    const std::string seed = arguments.get("seed").value_or("check");
    apply_build_time(arguments, examinees.entries);

    const PreparedBots bots(std::move(examinees.entries), examinees.hidden, build_settings(arguments), context);
    std::vector<Checklist> lists(bots.entries.size());
    for_each_index(
        lists.size(), jobs_from(arguments), context.stop, [&](std::size_t index, const std::stop_token& stop) {
            throw_if_stopped(stop);
            const Entry& entry = bots.entries[index];
            context.observer.progress(static_cast<double>(index) / static_cast<double>(lists.size()),
                                      "checking " + entry.entrant.name);
            Launcher launcher(bots.sandbox, {stop, context.observer});
            lists[index] =
                check_entry(launcher, entry, check_rules(arguments, examinees.rules, entry.program.kind), seed);
        });
    print_result(check_report(arguments, lists, examinees.is_class));
    return std::ranges::any_of(lists, &Checklist::first_failure) ? exit_status::fault_found : exit_status::done;
}

const Registration check_registration([] {
    return Command{
        .name = "check",
        .audience = Audience::authors,
        .summary = "See whether a bot keeps the rules, through every kind of ending",
        .operands = "(BOT | FOLDER | FILE.toml)",
        .least_operands = 1,
        .most_operands = 1,
        .description =
            "It builds the bot, steers it through both seats and every ending, checks its clues on hard cases and that "
            "its secrets and openings vary, and prints a checklist with the dialogue and the likely cause of each "
            "failure. By default a move may take 5s, and so may starting up.\n"
            "Given a folder of entries, an archive of one or a tournament file, it checks every entrant and prints a "
            "row for each. The exit status is 1 if any check fails.",
        .options = Options{{"json", "", "Print the checklist as JSON"},
                           {"csv", "", "Print the checklist as CSV"},
                           {"seed", "TEXT", "Plays other games (by default, the same ones each time)", checked_seed},
                           {"jobs", "N", "Entrants to check at once (default: the number of cores)", jobs_value()}} +
                   variant_options() + limit_options() + build_time_option() + sandbox_option() + quiet_option(),
        .examples = {"arbitro check mine", "arbitro check 'python3 bot.py' --length 4 --digits 1-6 --repeats",
                     "arbitro check entries/ --csv"},
        .run = check_command};
});

}  // namespace
}  // namespace arbitro
