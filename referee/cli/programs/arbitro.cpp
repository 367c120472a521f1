#include <unistd.h>

#include <algorithm>

#include "base/words.hpp"
#include "protocol/text.hpp"
#include "referee/cli/help.hpp"
#include "referee/cli/process_main.hpp"
#include "referee/cli/terminal.hpp"
#include "referee/process/child.hpp"

namespace arbitro {
namespace {

const Command& command_named(const std::string& name) {
    std::vector<std::string_view> names;
    for (const Command& command : all_commands()) {
        if (command.name == name) return command;
        if (command.audience != Audience::internal) names.push_back(command.name);
    }
    const std::string advice = did_you_mean(name, names);
    throw InputError("unknown command " + quote(name) + (advice.empty() ? "; see arbitro --help" : advice));
}

int dispatch(std::vector<std::string> words, const Context& context) {
    const auto is_help = [](const std::string& word) { return word == "--help" || word == "-h"; };
    if (words.empty()) throw InputError("no command was given\n\n" + general_help());
    if (words[0] == "--version") {
        print_result("arbitro " ARBITRO_VERSION "\n");
    } else if (is_help(words[0]) || words[0] == "help") {
        print_result(words.size() > 1 ? help_for(as_asked(command_named(words[1]), words)) : general_help());
    } else if (std::any_of(words.begin(), std::ranges::find(words, "--"), is_help)) {
        print_result(help_for(as_asked(command_named(words[0]), words)));
    } else {
        const Command command = as_asked(command_named(words[0]), words);
        if (!command.companion.empty()) become_companion(command.companion, words);
        const auto is_arena = [](const std::string& word) { return ::access((word + "/arena.db").c_str(), F_OK) == 0; };
        if (command.name == "standings" && std::any_of(words.begin() + 1, words.end(), is_arena))
            become_companion("arbitro-arena", words);
        return parse_and_run(command, words, context);
    }
    return exit_status::done;
}

}  // namespace
}  // namespace arbitro

int main(int argc, char** argv) {
    return arbitro::process_main([&](const arbitro::Context& context) {
        return arbitro::dispatch({argv + 1, argv + argc}, context);
    });
}
