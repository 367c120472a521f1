#include <unistd.h>

#include "referee/cli/command.hpp"
#include "referee/cli/companion_commands.hpp"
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

int show_standings(const Arguments& arguments, const Context& /*context*/) {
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
    Command command = standings_command();
    command.run = show_standings;
    return command;
});

}  // namespace
}  // namespace arbitro
