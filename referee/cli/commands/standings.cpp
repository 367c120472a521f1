#include <unistd.h>

#include "referee/cli/command.hpp"
#include "referee/cli/terminal.hpp"
#include "results/cross_table.hpp"
#include "results/standings_json.hpp"
#include "results/standings_table.hpp"

namespace arbitro {
namespace {

std::string cross_table_text(const Bracket& bracket, const Arguments& arguments) {
    if (arguments.has("csv")) return cross_table(bracket, CrossHeadings::names).csv();
    const Table table = cross_table(bracket, CrossHeadings::ranks);
    return arguments.has("markdown") ? table.markdown() : table.text(wants_colour(STDOUT_FILENO));
}

int standings_command(const Arguments& arguments, const Context& /*context*/) {
    arguments.at_most_one_of({"json", "csv", "markdown"});
    arguments.at_most_one_of({"json", "cross-table"});
    const Ledger ledger(arguments.operands[0], Database::Mode::read);
    std::string text;
    if (arguments.has("cross-table")) {
        text = cross_table_text(ledger.bracket(), arguments);
    } else if (arguments.has("json")) {
        text = standings_json(ledger.bracket(), ledger.started(), ledger.warnings());
    } else if (arguments.has("csv")) {
        text = standings_csv(ledger);
    } else {
        text = arguments.has("markdown") ? standings_markdown(ledger)
                                         : standings_table(ledger, wants_colour(STDOUT_FILENO));
    }
    print_result(text);
    return exit_status::done;
}

const Registration standings_registration([] {
    return Command{
        .name = "standings",
        .summary = "Show the table",
        .operands = "DIR",
        .least_operands = 1,
        .most_operands = 1,
        .description = "It reads the tournament's store, and may be used while play goes on.",
        .options = {{"json", "", "As in standings.json"},
                    {"csv", "", "For a spreadsheet"},
                    {"markdown", "", "For a page"},
                    {"cross-table", "", "Instead, the points that each entrant of a league took from each other"}},
        .examples = {"arbitro standings spring", "arbitro standings class --csv > grades.csv",
                     "arbitro standings class --cross-table --markdown"},
        .run = standings_command};
});

}  // namespace
}  // namespace arbitro
