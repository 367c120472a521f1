#include "results/site/publish.hpp"
#include "referee/cli/command.hpp"
#include "referee/cli/terminal.hpp"

namespace arbitro {
namespace {

int run_publish(const Arguments& arguments, const Context& /*context*/) {
    const Ledger ledger(arguments.operands[0], Database::Mode::read);
    publish_site(ledger);
    print_result(shown(std::filesystem::absolute(ledger.folder() / site_folder_name / "index.html")) + "\n");
    return exit_status::done;
}

const Registration publish_registration([] {
    return Command{
        .name = "publish",
        .audience = Audience::spectators,
        .summary = "Write a tournament's website",
        .operands = "DIR",
        .least_operands = 1,
        .most_operands = 1,
        .description =
            "Writes DIR/site/, with the standings, the bracket and a replay of every game on record, and prints "
            "the path of its first page. Open that in a browser, or copy the folder to any static host.\n"
            "The site holds no log, command or path, and no seed until the tournament is over.",
        .examples = {"arbitro publish spring"},
        .run = run_publish};
});

}  // namespace
}  // namespace arbitro
