#include <fmt/core.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "bots/house/names.hpp"
#include "bots/solver/optimal.hpp"
#include "brackets/seeds.hpp"
#include "referee/cli/play_options.hpp"
#include "referee/cli/terminal.hpp"
#include "referee/evaluate/report.hpp"
#include "referee/evaluate/tree_file.hpp"
#include "referee/seats/interruption.hpp"
#include "results/text_table.hpp"

namespace arbitro {
namespace {

std::string solve_strategy_choices() {
    std::string choices;
    for (const std::string_view name : house_bot_names) (choices += name) += '|';
    return choices + "optimal";
}

/// Before the search, which may be long.
void open_tree_file(const Path& path, std::optional<OutputFile>& file) {
    std::error_code ignored;
    const auto status = std::filesystem::status(path, ignored);
    if (!path.has_filename() || (exists(status) && !is_regular_file(status))) {
        throw InputError("--save: " + shown(path) + " is not the name of a regular file");
    }
    try {
        file.emplace(path);
    } catch (const MachineError& error) {
        throw InputError(std::string("--save: ") + error.what());
    }
}

std::string bounds_text(solver::Bounds bounds) {
    return fmt::format("the lowest total is from {} to {}", in_thousands(bounds.lower), in_thousands(bounds.upper));
}

int solve_command(const Arguments& arguments) {
    const std::optional<std::string> name = arguments.text("strategy");
    if (!name) throw InputError("solve needs --strategy " + solve_strategy_choices());
    const bool optimal = name == "optimal";
    if (!optimal && arguments.has("time")) throw InputError("--time is for --strategy optimal only");
    const auto deadline =
        std::chrono::steady_clock::now() + arguments.parsed("time", parse_duration).value_or(std::chrono::minutes(10));
    Rules rules;
    apply_rule_options(arguments, rules);
    const int jobs = jobs_from(arguments);
    const std::string seed = seed_from(arguments).value_or(random_seed());
    catch_signals();
    std::optional<OutputFile> file;
    if (const auto path = arguments.text("save")) open_tree_file(*path, file);

    const solver::Space space(rules.variant);
    const solver::Strategy strategy =
        solver::strategy_named(space, optimal ? "deep" : *name, Seeds(seed).for_bot("evaluate", {}, starter));
    ProgressBar bar(!arguments.has("quiet"));
    const auto show_secrets = [&](int done) {
        throw_if_stopped();
        bar.show(static_cast<double>(done) / space.size(), fmt::format("{} of {} secrets", done, space.size()));
    };
    solver::Optimum best{solver::build_tree(strategy, space.codes().words(), {}, {jobs, show_secrets})};
    if (optimal) {
        int first_gap = 0;
        const auto show_bounds = [&](solver::Bounds bounds) {
            first_gap = std::max({first_gap, bounds.upper - bounds.lower, 1});
            bar.show(1 - static_cast<double>(bounds.upper - bounds.lower) / first_gap, bounds_text(bounds));
        };
        best = solver::find_optimal(space, std::move(best.tree), {jobs, deadline, show_bounds, stop_requested});
    }
    bar.clear();

    const solver::GuessCounts counts = best.tree.counts();
    if (arguments.has("json")) {
        Json json = counts_json(counts, rules.variant);
        json["strategy"] = *name;
        if (name == "consistent") json["seed"] = seed;
        if (optimal) json.update({{"lower_bound", best.bounds.lower}, {"proven_optimal", best.proven()}});
        print_result(dump(json) + '\n');
    } else {
        const bool colour = wants_colour(STDOUT_FILENO);
        std::string text = fmt::format("{}, with {}\n\n{}", inked(*name, Ink::bold, colour), rules.variant.describe(),
                                       counts_text(counts, rules.variant, colour));
        if (optimal && best.proven()) text += "Proven optimal: no strategy has a lower total.\n";
        if (optimal && !best.proven()) text += "The search did not finish: " + bounds_text(best.bounds) + ".\n";
        print_result(text);
    }
    if (file) write_tree(*file, rules.variant, *name, best.tree);
    throw_if_stopped();
    return exit_status::done;
}

const Registration solve_registration([] {
    return Command{
        .name = "solve",
        .audience = Audience::authors,
        .summary = "Build a whole strategy: a house bot's, or the best there is",
        .description =
            "It plays the strategy out against every secret, and reports its total of guesses and their histogram.\n"
            "The strategy optimal is a branch-and-bound search that starts from that of deep. When its time is up, "
            "or on Ctrl-C, it reports its best total and the lower bound that it has proved.",
        .options = Options{{"strategy", solve_strategy_choices(), "Which one to build"},
                           {"time", "TIME", "How long optimal may search (default: 10m)"},
                           {"save", "FILE", "Write the tree of guesses as JSON"},
                           {"json", "", "Print JSON"},
                           {"jobs", "N", "Threads (default: the number of cores)"},
                           {"seed", "TEXT", "Fixes the guesses of consistent (default: 128 random bits)"}} +
                   variant_options() + quiet_option(),
        .examples = {"arbitro solve --strategy knuth",
                     "arbitro solve --strategy optimal --length 4 --digits 0-9 --save tree.json"},
        .run = solve_command};
});

}  // namespace
}  // namespace arbitro
