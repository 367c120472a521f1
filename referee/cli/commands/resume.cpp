#include "referee/author/match/head_to_head.hpp"
#include "referee/cli/tournament_options.hpp"

namespace arbitro {
namespace {

int resume_command(const Arguments& arguments, const Context& context) {
    RunOptions options = run_options_from(arguments);
    options.phases = arguments.get<int>("phases");
    const Fd lock = lock_folder(Store::file_in(arguments.operands[0]).parent_path());
    if (const Path folder = arguments.operands[0]; head_to_head::awaits_verdict(folder)) {
        return play_match_and_report(folder, options, /*kept=*/true, /*as_json=*/false, context);
    }
    return run_and_report(arguments.operands[0], options, context);
}

const Registration resume_registration([] {
    return Command{
        .name = "resume",
        .summary = "Carry on with a scheduled or interrupted tournament",
        .operands = "DIR",
        .least_operands = 1,
        .most_operands = 1,
        .description =
            "It ends with the same standings as an undisturbed run. It refuses if an entrant's files have changed. "
            "Without --sandbox or --executor, it goes on as before. "
            "On a finished tournament it writes the published files again.",
        .options =
            Options{{"phases", "N", "Stop after N phases (default: play to the end)", whole_number(1, 1'000'000)}} +
            running_options(),
        .examples = {"arbitro resume spring", "arbitro resume spring --phases 1"},
        .run = resume_command};
});

}  // namespace
}  // namespace arbitro
