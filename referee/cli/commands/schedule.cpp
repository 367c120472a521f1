#include <fmt/core.h>

#include "base/table.hpp"
#include "referee/cli/terminal.hpp"
#include "referee/cli/tournament_options.hpp"
#include "results/public_files.hpp"

namespace arbitro {
namespace {

std::string first_draw(const Bracket& bracket) {
    if (bracket.phases().empty() || bracket.phases()[0].is_trial()) return "There is no match to play.\n";
    const Phase& phase = bracket.phases()[0];
    Table table({{"Match"}, {"Starts first"}, {"Opponent"}});
    MatchId id{1, 0};
    for (const Pairing& pairing : phase.matches) {
        ++id.match;
        table.add_row({id.text(), bracket.name_of(pairing.players[0]), bracket.name_of(pairing.players[1])});
    }
    for (const EntrantId entrant : phase.byes) table.add_row({"bye", bracket.name_of(entrant)});
    return table.text(wants_colour(1));
}

int schedule_command(const Arguments& arguments, const Context& context) {
    const Fd lock = create_from(arguments, context);
    Ledger ledger(*arguments.get<Path>("out"), Database::Mode::write);
    PublicFiles(ledger).update_site(/*wanted=*/true);
    print_result(fmt::format("{}\nCommitment to the seed: {}\nPlay it with \"arbitro resume {}\".\n",
                             first_draw(ledger.bracket()), sha256(ledger.bracket().setup().seed),
                             shown_for_shell(ledger.folder())));
    return exit_status::done;
}

const Registration schedule_registration([] {
    return Command{.name = "schedule",
                   .summary = "Make and publish a tournament's draw, and play nothing yet",
                   .operands = "[FILE.toml | FOLDER | ARCHIVE]",
                   .most_operands = 1,
                   .description = "As run, but it stops once the draw and the calendar are written. Play with resume.",
                   .options = creation_options() + running_options(),
                   .examples = {"arbitro schedule spring.toml --out spring", "arbitro resume spring --phases 1"},
                   .run = schedule_command};
});

}  // namespace
}  // namespace arbitro
