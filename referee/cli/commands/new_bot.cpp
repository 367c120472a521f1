#include <fmt/format.h>

#include <algorithm>

#include "base/words.hpp"
#include "protocol/text.hpp"
#include "referee/cli/command.hpp"
#include "referee/cli/terminal.hpp"
#include "referee/entries/languages/starters.hpp"

namespace arbitro {
namespace {

std::vector<std::string_view> starter_names() {
    std::vector<std::string_view> names;
    for (const Starter& one : all_starters()) names.push_back(one.language);
    return names;
}

const Starter& starter_named(const std::string& language) {
    const auto found = std::ranges::find(all_starters(), language, &Starter::language);
    if (found != all_starters().end()) return *found;
    throw InputError(fmt::format("there is no starter for {} (there are {}){}", quote(language),
                                 fmt::join(starter_names(), ", "), did_you_mean(language, starter_names())));
}

int new_bot_command(const Arguments& arguments, const Context& /*context*/) {
    const Starter& chosen = starter_named(arguments.operands[0]);
    const Path folder = arguments.operands[1];
    if (folder.empty()) throw InputError("the folder's name is empty");
    write_starter(chosen, folder);
    print_result(
        fmt::format("Your bot is in {0}. Change how it chooses a guess, then:\n\n"
                    "  arbitro check {1}\n  arbitro match {1} house:knuth\n",
                    shown(folder / chosen.source), shown_for_shell(folder)));
    return exit_status::done;
}

const Registration new_bot_registration([] {
    return Command{
        .name = "new-bot",
        .audience = Audience::authors,
        .summary = "Write a working bot to start from",
        .operands = "LANGUAGE DIR",
        .least_operands = 2,
        .most_operands = 2,
        .description = fmt::format("It writes a short bot and its bot.toml into DIR, and overwrites nothing. "
                                   "The bot plays as it is; one function holds its strategy.\n"
                                   "The languages are {}.",
                                   fmt::join(starter_names(), ", ")),
        .examples = {"arbitro new-bot python mine"},
        .run = new_bot_command};
});

}  // namespace
}  // namespace arbitro
