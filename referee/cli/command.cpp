#include "referee/cli/command.hpp"

#include <algorithm>
#include <tuple>

#include "referee/cli/console.hpp"

namespace arbitro {
namespace {

constexpr Phrase options_clash{"--{} and --{} cannot go together", "--{} y --{} no pueden ir juntas"};

std::vector<Command (*)()>& registered_commands() {
    static std::vector<Command (*)()> describers;
    return describers;
}

}  // namespace

Registration::Registration(Command (*describe)()) {
    registered_commands().push_back(describe);
}

const std::vector<Command>& all_commands() {
    static const std::vector<Command> commands = [] {
        std::vector<Command> all;
        for (const auto describe : registered_commands()) all.push_back(describe());
        std::ranges::sort(all, {}, [](const Command& command) { return std::tie(command.audience, command.name); });
        return all;
    }();
    return commands;
}

Command as_asked(const Command& command, const std::vector<std::string>& words) {
    if (command.in_language == nullptr) return command;
    for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
        const std::string given = *word == "--lang" && word + 1 != words.end() ? *word + '=' + word[1] : *word;
        if (given == "--lang=en" || given == "--lang=es") return command.in_language(Language(given.substr(7)));
    }
    return command.in_language(make_console(stdout, {})->traits().language);
}

Options operator+(Options options, const Options& more) {
    options.insert(options.end(), more.begin(), more.end());
    return options;
}

void Arguments::at_most_one_of(const std::vector<std::string>& options) const {
    const std::string* first = nullptr;
    for (const std::string& option : options) {
        if (!has(option)) continue;
        if (first != nullptr) throw InputError(language(options_clash, *first, option));
        first = &option;
    }
}

}  // namespace arbitro
