#include <fmt/core.h>

#include "referee/cli/command.hpp"
#include "referee/cli/terminal.hpp"
#include "results/audit/audit.hpp"

namespace arbitro {
namespace {

int verify_folder(const Arguments& arguments, const Context& context) {
    const AuditReport report = audit_tournament(arguments.operands[0], context.observer);
    if (report.difference) {
        print_result("Not verified. The first difference:\n" + *report.difference + '\n');
        return exit_status::fault_found;
    }
    const std::string played = fmt::format("{} game{} in {} match{}", report.games, report.games == 1 ? "" : "s",
                                           report.matches, report.matches == 1 ? "" : "es");
    std::string text = report.finished ? "Verified: " + played + ", the draw and the ranking.\n"
                                       : "Not finished, so checked in part: no difference in " + played + ".\n";
    for (const std::string& part : report.unchecked) text += "Not checked: " + part + ".\n";
    print_result(text + "Seed commitment: " + report.commitment + '\n');
    return exit_status::done;
}

const Registration verify_registration([] {
    return Command{.name = "verify",
                   .audience = Audience::spectators,
                   .summary = "Audit a tournament's public files against the rules and the seed",
                   .operands = "DIR",
                   .least_operands = 1,
                   .most_operands = 1,
                   .description =
                       "Replays every game, the draw and the ranking from standings.json and games.jsonl alone, and "
                       "names the first difference, with status 1. It runs no bot and changes no file.\n"
                       "Until a tournament is finished its seed is secret: verify then checks the games and the "
                       "scores, and says what it could not check.",
                   .examples = {"arbitro verify results"},
                   .run = verify_folder};
});

}  // namespace
}  // namespace arbitro
