#include "referee/cli/tournament_options.hpp"

namespace arbitro {
namespace {

int run_command(const Arguments& arguments, const Context& context) {
    RunOptions options = run_options_from(arguments);
    options.check_files = false;
    const Fd lock = create_from(arguments, context);
    return run_and_report(*arguments.get<Path>("out"), options, context);
}

const Registration run_registration([] {
    return Command{
        .name = "run",
        .summary = "Run a tournament",
        .operands = "[FILE.toml | FOLDER | ARCHIVE]",
        .most_operands = 1,
        .description =
            "The entrants come from a tournament file or a folder of entries, from --bot, or from both. An archive "
            "of the folder will do, such as a download from Moodle, Canvas or Blackboard. Options "
            "override the file. By default a move may take 4m, and starting up as long as a move but at least 10s.\n"
            "It prints the table, and leaves standings.json, games.jsonl and the bots' logs in the folder of --out. "
            "It never overwrites a tournament: see resume.",
        .options = creation_options() + running_options(),
        .examples = {"arbitro run spring.toml --out spring",
                     "arbitro run --bot 'Mine=python3 bot.py' --bot House=house:consistent --out cup",
                     "arbitro run entries/ --format league --move-time 2s --out spring",
                     "arbitro run hw3/task.toml --entries download.zip --out class"},
        .run = run_command};
});

}  // namespace
}  // namespace arbitro
