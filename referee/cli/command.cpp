#include "referee/cli/command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <tuple>

#include "protocol/text.hpp"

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

std::vector<std::string> Arguments::all(std::string_view option) const {
    const auto found = given.find(option);
    return found == given.end() ? std::vector<std::string>() : found->second;
}

std::optional<std::string> Arguments::text(std::string_view option) const {
    const std::vector<std::string> values = all(option);
    return values.empty() ? std::nullopt : std::optional(values.back());
}

std::optional<std::int64_t> Arguments::number(std::string_view option, std::int64_t least, std::int64_t most) const {
    return parsed(option, [&](const std::string& value) {
        std::int64_t result = 0;
        const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), result);
        if (error != std::errc() || end != value.data() + value.size() || result < least || result > most) {
            throw InputError(fmt::format("{} is not a whole number from {} to {}", quote(value), least, most));
        }
        return result;
    });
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
