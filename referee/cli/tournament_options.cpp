#include "referee/cli/tournament_options.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "referee/cli/build_options.hpp"
#include "referee/cli/play_options.hpp"
#include "referee/cli/terminal.hpp"
#include "referee/entries/bot.hpp"
#include "referee/entries/folder.hpp"
#include "referee/seats/interruption.hpp"
#include "referee/slurm/choice.hpp"
#include "referee/slurm/executor.hpp"
#include "referee/tournament/founding.hpp"
#include "referee/tournament/local_executor.hpp"
#include "results/standings_table.hpp"

namespace arbitro {
namespace {

Proposal proposal_in(const Path& path) {
    std::error_code error;
    if (!std::filesystem::is_directory(path, error)) return read_tournament_file(path);
    const Path folder = std::filesystem::canonical(path);
    return {.entries = entries_in(folder, std::nullopt), .hidden = {folder}};
}

Proposal proposal_from(const Arguments& arguments) {
    Proposal proposal = arguments.operands.empty() ? Proposal() : proposal_in(arguments.operands[0]);
    Setup& setup = proposal.setup;
    // Nobody chose a folder's order, so a gauntlet's challenger is the first --bot. A file's own first stays first.
    std::error_code error;
    const bool folder = !arguments.operands.empty() && std::filesystem::is_directory(arguments.operands[0], error);
    std::ptrdiff_t place = folder ? 0 : std::ssize(proposal.entries);
    for (const std::string& bot : arguments.all("bot")) {
        proposal.entries.insert(proposal.entries.begin() + place++,
                                *Arguments{.given = {{"bot", {bot}}}}.parsed("bot", entry_for_option));
    }
    setup.name = arguments.parsed("name", checked_name).value_or(setup.name);
    setup.format = arguments.parsed("format", parse_format).value_or(setup.format);
    setup.seed = seed_from(arguments).value_or(setup.seed);
    Rules& rules = setup.rules;
    apply_rule_options(arguments, rules);
    apply_build_time(arguments, proposal.entries);
    rules.on_fault = arguments.parsed("on-fault", parse_on_fault).value_or(rules.on_fault);
    rules.games_per_pairing = static_cast<int>(
        arguments.number("games-per-pairing", 1, max_games_per_pairing).value_or(rules.games_per_pairing));
    return proposal;
}

}  // namespace

Options founding_options() {
    return Options{{"out", "DIR", "The folder for the results (required)"},
                   {"bot", "NAME=BOT",
                    "An entrant: house:NAME, a folder, a tape, console, an executable or a command line", true},
                   {"name", "TEXT", "The tournament's name"},
                   {"format", "contest|knockout|league|gauntlet", "The default is contest, as in 1984"},
                   {"games-per-pairing", "N", "In a league or a gauntlet (default 20)"},
                   {"on-fault", "disqualify|forfeit_game", "What a fault costs (default disqualify)"}} +
           seed_option() + variant_options() + limit_options() + build_time_option();
}

Options running_options() {
    return jobs_option() + sandbox_option() + quiet_option() + slurm::ExecutorChoice::options();
}

Fd found_from(const Arguments& arguments) {
    if (arguments.text("out").value_or("").empty())
        throw InputError("--out DIR is required: it names the folder for the results");
    int jobs = jobs_from(arguments);
    Proposal proposal = proposal_from(arguments);
    const std::optional<slurm::Settings> on_slurm = slurm::ExecutorChoice(arguments).asked_for();
    if (on_slurm) {
        for (const Entry& entry : proposal.entries) {
            if (entry.program.kind == Program::Kind::console) slurm::refuse_console(entry.entrant.name);
        }
        // Entries are built here, whereas --jobs counts the cluster's tasks.
        jobs = std::min(jobs, static_cast<int>(usable_cores().size()));
    }
    const bool chosen_seed = !proposal.setup.seed.empty();
    catch_signals();
    Fd lock = found_tournament(std::move(proposal), *arguments.text("out"), sandbox_mode(arguments), jobs);
    if (on_slurm) slurm::Spool(*arguments.text("out")).put_settings(*on_slurm);
    if (chosen_seed && !arguments.has("quiet")) {
        print_note("a chosen seed is for rehearsals: a bot that guesses it knows the secrets of seeded opponents");
    }
    return lock;
}

RunOptions run_options_from(const Arguments& arguments) {
    const slurm::ExecutorChoice choice(arguments);
    return {.sandbox = arguments.has("sandbox") ? std::optional(sandbox_mode(arguments)) : std::nullopt,
            .make_executor = [choice](const Venue& venue) { return choice.make_executor(venue); },
            .plays_elsewhere = [choice](const Path& folder) { return choice.settings_for(folder).has_value(); },
            .progress_bar = !arguments.has("quiet")};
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

int run_and_report(const Path& folder, const RunOptions& options) {
    return resumably(folder, [&] {
        catch_signals();
        Ledger ledger(folder, Database::Mode::write);
        run_tournament(ledger, options);
        print_result(standings_table(ledger, wants_colour(STDOUT_FILENO)));
        return exit_status::done;
    });
}

}  // namespace arbitro
