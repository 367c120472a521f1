#include "referee/cli/play_options.hpp"

#include <algorithm>

#include "referee/process/cores.hpp"
#include "referee/tournament/secret_list.hpp"
#include "referee/tournament/tournament_file.hpp"

namespace arbitro {

Options variant_options() {
    return {{"length", "N", "Places in a code, from 3 to 12 (default 5)",
             whole_number(Variant::min_length, Code::max_length)},
            {"digits", "RANGE", "The digits or letters allowed, such as 0-9 or A-L (default 1-9)", expand_digits},
            {"repeats", "", "A code may repeat a digit"},
            {"no-repeats", "", "A code's digits all differ (the default)"}};
}

Options limit_options() {
    return {{"move-time", "TIME", "The limit for a move, such as 4m, 10s or 250ms", parse_duration},
            {"start-time", "TIME", "The limit for starting up, as far as the question", parse_duration},
            {"memory", "SIZE", "The memory that a bot may use (default 512MiB)", parse_size}};
}

Options head_to_head_options() {
    return {{"relabel", "",
             "Rename the digits and places of each side's guesses, so that no choice of secret helps (the default, but "
             "in a contest)"},
            {"no-relabel", "", "Pass guesses on as they are"},
            {"game-time", "TIME", "The limit for all of a side's moves in a game (default: none)", parse_duration}};
}

Options exam_options() {
    return {
        {"secrets", "FILE", "Draw an exam's secrets from this private list, one code a line",
         [](const std::string& text) { return Path(text); }},
        {"exam-time", "TIME",
         "Once a bot has used this much in an exam, and played 20 games, its exam ends (default 5m)", parse_duration}};
}

Options sandbox_option() {
    return {{"sandbox", "auto|on|off",
             "off gives bots all your rights. Otherwise only house bots play where no sandbox works",
             sandbox_mode_named}};
}

Options seed_option() {
    return {{"seed", "TEXT", "Makes play repeatable (default: 128 random bits)", checked_seed}};
}

Options quiet_option() {
    return {{"quiet", "", "Show no progress"}};
}

Options build_time_option() {
    return {{"build-time", "TIME", "The limit for building an entry (default 1m)", parse_duration}};
}

void apply_rule_options(const Arguments& arguments, Rules& rules) {
    arguments.at_most_one_of({"repeats", "no-repeats"});
    const Variant before = rules.variant;
    change_board(rules, Variant(arguments.get<int>("length").value_or(before.length()),
                                arguments.get("digits").value_or(before.digits()),
                                arguments.has("repeats") || (before.repeats() && !arguments.has("no-repeats"))));
    if (const std::optional<Path> file = arguments.get<Path>("secrets")) read_secret_list(rules, *file);
    if (rules.secrets &&
        !std::ranges::all_of(*rules.secrets, [&](const Code& code) { return rules.variant.contains(code); }))
        throw InputError("the list of secrets is not of " + rules.variant.describe() +
                         "; leave the board as its file has it");
    arguments.read("move-time", rules.move_time);
    if (arguments.has("start-time")) rules.start_time = arguments.get<Milliseconds>("start-time");
    if (arguments.has("game-time")) rules.game_time = arguments.get<Milliseconds>("game-time");
    if (arguments.has("exam-time")) rules.exam_time = arguments.get<Milliseconds>("exam-time");
    arguments.at_most_one_of({"relabel", "no-relabel"});
    rules.relabel = arguments.has("relabel") || (rules.relabel && !arguments.has("no-relabel"));
    if (rules.relabel && rules.secrets) throw InputError("--relabel would hide the pattern of the list of secrets");
    arguments.read("memory", rules.memory_bytes);
}

void apply_build_time(const Arguments& arguments, std::vector<Entry>& entries) {
    for (Entry& entry : entries) arguments.read("build-time", entry.build_time);
}

BuildSettings build_settings(const Arguments& arguments) {
    return {arguments.get<SandboxMode>("sandbox").value_or(SandboxMode::on), jobs_from(arguments)};
}

int jobs_from(const Arguments& arguments) {
    return arguments.get<int>("jobs").value_or(std::ssize(usable_cores()));
}

ValueReader jobs_value() {
    return whole_number(1, 1024);
}

Path folder_value(const std::string& text) {
    if (text.empty()) throw InputError("it needs the name of a folder");
    return text;
}

}  // namespace arbitro
