#include "referee/cli/tournament_options.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "brackets/round_robin.hpp"
#include "referee/cli/executor_options.hpp"
#include "referee/cli/play_options.hpp"
#include "referee/cli/signals.hpp"
#include "referee/cli/terminal.hpp"
#include "referee/entries/bot.hpp"
#include "referee/entries/intake/folder.hpp"
#include "referee/entries/intake/staging.hpp"
#include "referee/process/cores.hpp"
#include "referee/tournament/creation.hpp"
#include "referee/tournament/executor_choice.hpp"
#include "referee/tournament/qualifiers.hpp"
#include "referee/tournament/slurm/executor.hpp"
#include "results/standings_table.hpp"

namespace arbitro {
namespace {

TournamentSpec spec_from(const Arguments& arguments, const Context& context) {
    TournamentSpec spec;
    spec.setup = default_setup(arguments.get<FormatKind>("format").value_or(spec.setup.format));
    std::error_code error;
    const bool folder = !arguments.operands.empty() && (std::filesystem::is_directory(arguments.operands[0], error) ||
                                                        is_entries_archive(arguments.operands[0]));
    std::vector<Path> downloads = arguments.all<Path>("entries");
    if (folder) downloads.insert(downloads.begin(), arguments.operands[0]);
    if (folder || arguments.operands.empty()) {
        for (const Path& given : downloads) add_entries_in(given, spec, context);
    } else {
        spec = read_tournament_file(arguments.operands[0], context, arguments.get<FormatKind>("format"), downloads);
    }
    // Nobody chose a folder's order, so a gauntlet's challenger is the first --bot. A file's own first stays first.
    std::vector<Entry> bots = arguments.all<Entry>("bot");
    for (Entry& bot : bots) put_under_task(bot, spec.recipes);
    spec.entries.insert(folder ? spec.entries.begin() : spec.entries.end(), bots.begin(), bots.end());
    Setup& setup = spec.setup;
    if (arguments.has("from")) {
        const Ledger earlier(*arguments.get<Path>("from"), Database::Mode::read);
        add_best_of(earlier, arguments.get<int>("top"), spec);
        setup.options.seeded = setup.traits().can_be_seeded;
        if (arguments.operands.empty() || folder) {
            const Rules& before = earlier.bracket().setup().rules;
            change_board(setup.rules, before.variant);
            setup.rules.memory_bytes = before.memory_bytes;
            setup.rules.secrets = before.secrets;
            setup.rules.relabel &= !before.secrets;
        }
    } else if (arguments.has("top")) {
        throw InputError("--top goes with --from DIR");
    }
    return spec;
}

void apply_setup_options(const Arguments& arguments, TournamentSpec& spec) {
    Setup& setup = spec.setup;
    setup.pseudonyms |= arguments.has("pseudonyms");
    arguments.read("name", setup.name);
    arguments.read("seed", setup.seed);
    arguments.read("on-fault", setup.rules.on_fault);
    arguments.read("games-per-pairing", setup.options.games_per_pairing);
    arguments.read("rounds", setup.options.rounds);
    arguments.read("seeding", setup.options.seeded);
    arguments.read("give-up-after", setup.rules.give_up_after);
    arguments.read("exam-games", setup.options.exam_games);
    apply_rule_options(arguments, setup.rules);
    arguments.read("exam-limit", setup.rules.exam_limit);
    if (setup.rules.is_exam()) setup.rules.max_guesses = setup.rules.exam_limit;
    if (arguments.has("secrets")) spec.hidden.insert(std::filesystem::canonical(*arguments.get<Path>("secrets")));
    apply_build_time(arguments, spec.entries);
}

}  // namespace

Options creation_options() {
    return Options{
               {"out", "DIR", "The folder for the results (required)", folder_value, Option::Use::required},
               {"bot", "NAME=BOT", "An entrant: house:NAME, a folder, a tape, console, an executable or a command line",
                [](const std::string& text) { return entry_for_argument(text); }, Option::Use::repeatable},
               {"entries", "FOLDER|ARCHIVE", "More entrants, such as a class's download", folder_value,
                Option::Use::repeatable},
               {"name", "TEXT", "The tournament's name", checked_name},
               {"format", fmt::to_string(fmt::join(format_names(), "|")), "The default is contest, as in 1984",
                parse_format},
               {"games-per-pairing", "N", "In a league, a gauntlet or a swiss (default 20)",
                whole_number(1, max_games_per_pairing)},
               {"on-fault", "disqualify|forfeit_game", "What a fault costs (default disqualify)", parse_on_fault},
               {"give-up-after", "N",
                "After N timeouts in a row, forfeit the rest of the match. In an exam: end it, if nothing is solved "
                "(default 5)",
                whole_number(0, max_whole_match)},
               {"rounds", "N", "Of a swiss (default: to suit the field)", whole_number(1, max_rounds)},
               {"seeding", "lot|listed", "Of a knockout or a swiss (default lot; listed with --from)",
                is_listed_seeding},
               {"from", "DIR", "Enter the best of this finished tournament, in its order", folder_value},
               {"top", "N", "With --from: how many (default: all)", whole_number(1, max_entrants)},
               {"exam-games", "N", "For each entrant of an exam (default 500)", whole_number(1, max_whole_match)},
               {"exam-limit", "N", "The guesses allowed in an exam's game (default: 15, or more on a large board)",
                whole_number(1, max_exam_limit)},
               {"pseudonyms", "", "Put made-up names in every public file"}} +
           exam_options() + head_to_head_options() + seed_option() + variant_options() + limit_options() +
           build_time_option();
}

Options running_options() {
    return Options{{"jobs", "N", "Matches to play at once (default: the number of cores)", jobs_value()}} +
           sandbox_option() + quiet_option() + executor_options();
}

Fd create_from(const Arguments& arguments, const Context& context) {
    catch_signals();
    return create_from(spec_from(arguments, context), arguments, context);
}

Fd create_from(TournamentSpec spec, const Arguments& arguments, const Context& context) {
    const Path folder = *arguments.get<Path>("out");
    BuildSettings build = build_settings(arguments);
    apply_setup_options(arguments, spec);
    const std::optional<slurm::Settings> on_slurm = executor_choice(arguments).on_slurm;
    if (on_slurm) {
        for (const Entry& entry : spec.entries) {
            if (entry.program.kind == Program::Kind::console) slurm::refuse_console(entry.entrant.name);
        }
        // Entries are built here, whereas --jobs counts the cluster's tasks.
        build.plays_elsewhere = true;
        build.jobs = std::min(build.jobs, static_cast<int>(usable_cores().size()));
    }
    const bool chosen_seed = !spec.setup.seed.empty();
    catch_signals();
    Fd lock = create_tournament(std::move(spec), folder, build, context);
    if (on_slurm) slurm::Spool(folder).put_settings(*on_slurm);
    if (chosen_seed && !arguments.has("quiet")) {
        print_note("a chosen seed is for rehearsals: a bot that guesses it knows the secrets of seeded opponents");
    }
    return lock;
}

RunOptions run_options_from(const Arguments& arguments) {
    return {.sandbox = arguments.get<SandboxMode>("sandbox"), .make_executor = executor_choice(arguments)};
}

int resumably(const Path& folder, const std::function<int()>& play) {
    const std::string way_on = fmt::format("carry on with \"arbitro resume {}\"", shown_for_shell(folder));
    try {
        return play();
    } catch (const Interrupted&) {
        print_note("interrupted; " + way_on);
        throw;
    } catch (const InputError&) {
        throw;
    } catch (const std::exception& error) {
        const bool memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
        throw MachineError(fmt::format("{}\nNobody is blamed. Once that is put right, {}",
                                       memory ? "the machine is out of memory" : error.what(), way_on));
    }
}

int run_and_report(const Path& folder, const RunOptions& options, const Context& context) {
    return resumably(folder, [&] {
        catch_signals();
        Ledger ledger(folder, Database::Mode::write);
        run_tournament(ledger, options, context);
        print_result(standings_table(ledger, wants_colour(STDOUT_FILENO)));
        return exit_status::done;
    });
}

}  // namespace arbitro
