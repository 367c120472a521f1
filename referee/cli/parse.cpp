#include <fmt/core.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include "protocol/text.hpp"
#include "referee/cli/command.hpp"
#include "referee/entries/toml_table.hpp"

namespace arbitro {
namespace {

namespace po = boost::program_options;

std::vector<po::option> split_options(const Command& command, const std::vector<std::string>& words) {
    po::options_description known;
    std::vector<std::string_view> names;
    for (const Option& option : command.options) {
        known.add_options()(option.name.c_str(), new po::untyped_value(option.value.empty()));
        names.push_back(option.name);
    }
    namespace style = po::command_line_style;
    try {
        return po::command_line_parser(words)
            .options(known)
            .style(style::default_style & ~style::allow_guessing)
            .run()
            .options;
    } catch (const po::unknown_option& error) {
        const std::string word = error.get_option_name();
        const std::string name =
            word.substr(0, word.find('=')).substr(std::min(word.find_first_not_of('-'), word.size()));
        std::string advice = did_you_mean(name, names);
        if (!advice.empty()) advice.insert(advice.find('"') + 1, "--");
        throw InputError("unknown option " + quote(word) +
                         (advice.empty() ? "; see arbitro " + command.name + " --help" : advice));
    } catch (const po::error& error) {
        throw InputError(printable(error.what()));
    }
}

/// A placeholder in lower case with bars, "auto|on|off", lists the only values.
void check_choice(const Option& option, const std::string& value) {
    const std::string& choices = option.value;
    if (choices.find('|') == std::string::npos ||
        std::ranges::any_of(choices, [](char c) { return c >= 'A' && c <= 'Z'; }))
        return;
    if (value.find('|') == std::string::npos && ('|' + choices + '|').find('|' + value + '|') != std::string::npos)
        return;
    throw InputError(fmt::format("--{}: {} is not one of {}", option.name, quote(value), choices));
}

}  // namespace

Arguments parse_arguments(const Command& command, const std::vector<std::string>& words) {
    Arguments arguments;
    for (const po::option& word : split_options(command, words)) {
        const std::string value = word.value.empty() ? "" : word.value[0];
        if (word.position_key >= 0) {
            arguments.operands.push_back(value);
            continue;
        }
        const Option& option = *std::ranges::find(command.options, word.string_key, &Option::name);
        if (arguments.has(option.name) && !option.repeatable) throw InputError("--" + option.name + " is given twice");
        const bool swallowed_option = word.original_tokens.size() > 1 && value.starts_with("--") &&
                                      std::ranges::count(command.options, value.substr(2), &Option::name) > 0;
        if (swallowed_option) throw InputError(fmt::format("--{} needs a value: {}", option.name, option.value));
        check_choice(option, value);
        arguments.given[option.name].push_back(value);
    }
    const std::string usage = fmt::format("; usage: arbitro {} {}", command.name, command.operands);
    if (arguments.operands.size() < command.least_operands) throw InputError("something is missing" + usage);
    if (arguments.operands.size() > command.most_operands) {
        throw InputError("unexpected " + quote(arguments.operands[command.most_operands]) + usage);
    }
    return arguments;
}

}  // namespace arbitro
