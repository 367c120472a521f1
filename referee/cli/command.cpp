#include "referee/cli/command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace arbitro {
namespace {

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

Options operator+(Options options, const Options& more) {
    options.insert(options.end(), more.begin(), more.end());
    return options;
}

void Arguments::at_most_one_of(const std::vector<std::string>& options) const {
    const std::string* first = nullptr;
    for (const std::string& option : options) {
        if (!has(option)) continue;
        if (first != nullptr) throw InputError(fmt::format("--{} and --{} cannot go together", *first, option));
        first = &option;
    }
}

}  // namespace arbitro
