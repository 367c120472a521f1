#include <fmt/format.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "base/table.hpp"
#include "bots/house/names.hpp"
#include "bots/solver/optimal.hpp"
#include "brackets/seeds.hpp"
#include "referee/author/evaluate/report.hpp"
#include "referee/author/evaluate/tree_file.hpp"
#include "referee/cli/play_options.hpp"
#include "referee/cli/signals.hpp"
#include "referee/cli/terminal.hpp"
#include "referee/tournament/tournament_file.hpp"

namespace arbitro {
namespace {

std::string solve_strategy_choices() {
    return fmt::format("{}|optimal", fmt::join(house_bot_names, "|"));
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
    return fmt::format("the lowest total is from {} to {}", Language().count(bounds.lower),
                       Language().count(bounds.upper));
}

int solve_command(const Arguments& arguments, const Context& context) {
    const std::optional<std::string> name = arguments.get("strategy");
    if (!name) throw InputError("solve needs --strategy " + solve_strategy_choices());
    const bool optimal = name == "optimal";
    if (!optimal && arguments.has("time")) throw InputError("--time is for --strategy optimal only");
    const Milliseconds time = arguments.get<Milliseconds>("time").value_or(std::chrono::minutes(10));
    const auto deadline = std::chrono::steady_clock::now() + time;
    Rules rules;
    apply_rule_options(arguments, rules);
    rules.variant.require_small("solve");
    const int jobs = jobs_from(arguments);
    const std::string seed = arguments.get("seed").value_or(random_seed());
    catch_signals();
    std::optional<OutputFile> file;
    if (const auto path = arguments.get("save")) open_tree_file(*path, file);

    const solver::Space space(rules.variant);
    const solver::Strategy strategy =
        solver::strategy_named(space, optimal ? "deep" : *name, common_bot_seed(Seeds(seed)));
    const auto show_secrets = [&](int done) {
        throw_if_stopped(context.stop);
        context.observer.progress(static_cast<double>(done) / space.size(),
                                  fmt::format("{} of {} secrets", done, space.size()));
    };
    solver::Optimum best{solver::build_tree(strategy, space.codes().words(), {}, {jobs, show_secrets})};
    if (optimal) {
        const auto show_bounds = [&](solver::Bounds bounds) {
            // Nothing tells how near a proof is, so the time left is the most that it may take.
            const std::chrono::duration<double> left = deadline - std::chrono::steady_clock::now();
            context.observer.progress(std::min(1.0, 1 - left / time), bounds_text(bounds));
        };
        best = solver::find_optimal(space, std::move(best.tree),
                                    {jobs, deadline, show_bounds, [&] { return context.stop.stop_requested(); }});
    }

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
    throw_if_stopped(context.stop);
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
        .options =
            Options{{"strategy", solve_strategy_choices(), "Which one to build"},
                    {"time", "TIME", "How long optimal may search (default: 10m)", parse_duration},
                    {"save", "FILE", "Write the tree of guesses as JSON"},
                    {"json", "", "Print JSON"},
                    {"jobs", "N", "Threads (default: the number of cores)", jobs_value()},
                    {"seed", "TEXT", "Fixes the guesses of consistent (default: 128 random bits)", checked_seed}} +
            variant_options() + quiet_option(),
        .examples = {"arbitro solve --strategy knuth",
                     "arbitro solve --strategy optimal --length 4 --digits 0-9 --save tree.json"},
        .run = solve_command};
});

}  // namespace
}  // namespace arbitro
