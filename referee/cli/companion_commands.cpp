#include "referee/cli/companion_commands.hpp"

#include <boost/lexical_cast/try_lexical_convert.hpp>

#include "brackets/round_robin.hpp"
#include "protocol/text.hpp"
#include "referee/cli/play_options.hpp"
#include "referee/cli/tournament_options.hpp"

namespace arbitro {
namespace {

double mark_value(const std::string& text) {
    if (double number = 0; boost::conversion::try_lexical_convert(text, number) && number >= 0 && number <= 1000)
        return number;
    throw InputError(quote(text) + " is not a number from 0 to 1000, such as 7.5");
}

std::string needed_text(const std::string& text) {
    if (text.empty()) throw InputError("it cannot be empty");
    return text;
}

Options listening_options() {
    return {{"port", "N", "The port to listen on; 0 for any free one (default 8048)", whole_number(0, 65535)},
            {"host", "ADDRESS", "The IP address to listen on; 0.0.0.0 lets other machines in (default 127.0.0.1)"}};
}

Options final_options() {
    Options options = creation_options() + running_options();
    std::erase_if(options, [](const Option& option) { return option.name == "from" || option.name == "entries"; });
    for (Option& option : options) {
        if (option.name == "top") option.help = "How many of the ladder's members (default: all)";
        if (option.name == "format") option.help = "The default is knockout";
        if (option.name == "seeding") option.help = "Of a knockout or a swiss (default listed: by the ladder)";
    }
    return options;
}

}  // namespace

Command host_command() {
    return Command{
        .name = "host",
        .summary = "Run an arena: a competition that people enter from a browser",
        .operands = "DIR",
        .least_operands = 1,
        .most_operands = 1,
        .description =
            "It makes the arena in DIR, or carries on with the one there, and prints its address. Members send their "
            "bots, which are built, checked, examined and put on a ladder. Its settings are in DIR/arena.toml. It "
            "needs the sandbox. Ctrl-C stops it, and loses no upload.",
        .options = listening_options() +
                   Options{{"task", "FILE", "Found the arena on this task: its rules, harness, scale and hand-out",
                            needed_text},
                           {"url", "URL", "The address that people see, behind a proxy"},
                           {"jobs", "N", "Bots to test or play at once (default: the number of cores)", jobs_value()}},
        .examples = {"arbitro host club", "arbitro host club --url https://example.org/club/"},
        .companion = "arbitro-arena"};
}

Command invite_command() {
    return Command{
        .name = "invite",
        .summary = "Give each of an arena's members a private link",
        .operands = "DIR [NAME...]",
        .least_operands = 1,
        .most_operands = max_entrants,
        .description = "A link holds its member's key, and cannot be shown again. The arena may be running or not.",
        .options = {{"roster", "FILE", "Invite a list of names, or a learning platform's sheet, whose ids are kept",
                     needed_text},
                    {"again", "", "Give those who are members a new link; their old one stops working"},
                    {"organiser", "", "Give the link to the organiser's page"},
                    {"csv", "", "Print the links as CSV, for a mail merge"},
                    {"json", "", "Print each name's key and link as JSON"}},
        .examples = {"arbitro invite club Ana Blas", "arbitro invite club --roster grades.csv --csv > links.csv",
                     "arbitro invite club --organiser"},
        .companion = "arbitro-arena"};
}

Command final_command() {
    return Command{
        .name = "final",
        .summary = "Run a tournament among the best of an arena's ladder",
        .operands = "DIR",
        .least_operands = 1,
        .most_operands = 1,
        .description =
            "The entrants are the members' active bots, seeded by the ladder. They play by the arena's rules, "
            "with its list of secrets or else --relabel. It is a tournament like any other, and the arena's pages link "
            "to it.",
        .options = final_options(),
        .examples = {"arbitro final club --top 8 --format knockout --out cup"},
        .companion = "arbitro-arena"};
}

Command backup_command() {
    return Command{.name = "backup",
                   .summary = "Write all of an arena to one archive",
                   .operands = "DIR FILE",
                   .least_operands = 2,
                   .most_operands = 2,
                   .description =
                       "The archive has the arena as it was at one moment, even while it runs. Unpack it in an empty "
                       "folder, and `host` opens that. FILE's extension says its kind: .tar.gz, .tar, .zip or .7z.",
                   .examples = {"arbitro backup club club.tar.gz"},
                   .companion = "arbitro-arena"};
}

Command marks_command() {
    return Command{
        .name = "marks",
        .summary = "Turn an exam's scores into marks and private feedback",
        .operands = "DIR",
        .least_operands = 1,
        .most_operands = 1,
        .description =
            "DIR is an exam or an arena. The score over the solved games sets the quality: house:deep's earns the top, "
            "house:consistent's a fifth of the way from the pass to the top, and 5% more than that the pass. Each 1% "
            "of games failed takes off 2% of it. No mark depends on another student.\n"
            "All that it prints and writes has real names and ids, so none of it is for publishing.",
        .options =
            Options{
                {"top", "X", "The highest mark (default: the maximum of the sheet to fill, or 10)", mark_value},
                {"pass", "X", "The mark for a score 5% above house:consistent's (default: half the top)", mark_value},
                {"late-penalty", "X", "Comes off the marks of late entries (default 0)", mark_value},
                {"csv", "", "Print the marks as CSV"},
                {"json", "", "Print the marks as JSON"},
                {"fill", "FILE.csv", "Print the platform's own sheet, with the marks filled in", needed_text},
                {"column", "TITLE", "With --fill: the column for the marks, if it is not evident", needed_text},
                {"xlsx", "FILE", "Write the marks as a workbook", needed_text},
                {"feedback", "FOLDER", "Write a page for each student, and feedback.zip for Moodle", needed_text},
                {"lang", "en|es", "Of the pages, and the causes and cures of faults (default: by the locale)"}} +
            quiet_option(),
        .examples = {"arbitro marks class --xlsx marks.xlsx --feedback feedback",
                     "arbitro marks class --top 100 --late-penalty 10 --fill grades.csv > filled.csv"},
        .companion = "arbitro-marks"};
}

Command new_task_command() {
    Options limits = limit_options();
    std::erase_if(limits, [](const Option& option) { return option.name == "start-time"; });
    return Command{
        .name = "new-task",
        .summary = "Write a task for a class: a statement, a skeleton and a tester",
        .operands = "LANGUAGE DIR",
        .least_operands = 2,
        .most_operands = 2,
        .description =
            "It writes DIR/task.toml, which is the exam, and DIR/handout for the students, who need no arbitro. "
            "It overwrites nothing. The languages are python, javascript, java and cpp.",
        .options = variant_options() + limits + exam_options() +
                   Options{{"exam-games", "N", "For each student (default 500)", whole_number(1, max_whole_match)},
                           {"exam-limit", "N", "The guesses allowed in a game (default: 15, or more on a large board)",
                            whole_number(1, max_exam_limit)},
                           {"lang", "en|es", "Of the statement and the skeleton (default: by the locale)"}},
        .examples = {"arbitro new-task python hw3",
                     "arbitro new-task java hw3 --length 4 --digits 1-6 --repeats --lang es"},
        .companion = "arbitro-marks"};
}

Command standings_command() {
    return Command{
        .name = "standings",
        .summary = "Show the table",
        .operands = "DIR",
        .least_operands = 1,
        .most_operands = 1,
        .description = "DIR is a tournament or an arena. It reads the store, and may be used while play goes on.",
        .options = {{"json", "", "As in standings.json"},
                    {"csv", "", "For a spreadsheet"},
                    {"markdown", "", "For a page"},
                    {"cross-table", "", "Instead, the points that each entrant of a league took from each other"}},
        .examples = {"arbitro standings spring", "arbitro standings class --csv > grades.csv",
                     "arbitro standings class --cross-table --markdown"}};
}

Command serve_command() {
    return Command{
        .name = "serve",
        .audience = Audience::spectators,
        .summary = "Show a tournament live in a browser",
        .operands = "DIR",
        .least_operands = 1,
        .most_operands = 1,
        .description =
            "Serves the tournament's site and prints its address. Beside a `run` or `resume` it follows the "
            "games move by move. It only reads, and serves nothing but the public data. Ctrl-C stops it.",
        .options = listening_options() +
                   Options{{"pace", "TIME", "Show a finished tournament as if live, one move each TIME, such as 1s",
                            parse_duration}},
        .examples = {"arbitro serve spring", "arbitro serve spring --pace 1s"},
        .companion = "arbitro-serve"};
}

}  // namespace arbitro
