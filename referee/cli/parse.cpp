#include <fmt/core.h>

#include <algorithm>
#include <boost/lexical_cast/try_lexical_convert.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include "base/words.hpp"
#include "protocol/text.hpp"
#include "referee/cli/command.hpp"

namespace arbitro {
namespace {

namespace po = boost::program_options;

/// A placeholder in lower case with bars, "auto|on|off", lists the only values.
void check_choice(const Option& option, const std::string& value) {
    const std::string& choices = option.value;
    if (choices.find('|') == std::string::npos ||
        std::ranges::any_of(choices, [](char c) { return c >= 'A' && c <= 'Z'; }))
        return;
    if (value.find('|') == std::string::npos && ('|' + choices + '|').find('|' + value + '|') != std::string::npos)
        return;
    throw InputError(fmt::format("{} is not one of {}", quote(value), choices));
}

/// How Program_options is to check, convert and store the values of one option.
class OptionValue final : public po::untyped_value {
public:
    explicit OptionValue(const Option& option) : untyped_value(option.value.empty()), option_(option) {}

    bool is_required() const override { return option_.use == Option::Use::required; }

    void xparse(boost::any& stored, const std::vector<std::string>& words) const override {
        if (option_.use != Option::Use::repeatable) po::validators::check_first_occurrence(stored);
        if (stored.empty()) stored = std::vector<boost::any>();
        const std::string& text = po::validators::get_single_string(words, /*allow_empty=*/true);
        about_option(option_.name, [&] {
            check_choice(option_, text);
            boost::any_cast<std::vector<boost::any>&>(stored).push_back(option_.read ? option_.read(text) : text);
        });
    }

private:
    const Option& option_;
};

const Option& option_named(const Command& command, const std::string& word) {
    return *std::ranges::find(command.options, word.substr(word.find_first_not_of('-')), &Option::name);
}

/// Program_options would take the next option for a value that was left out.
void check_has_value(const Command& command, const po::option& word) {
    if (word.original_tokens.size() < 2 || !word.value[0].starts_with("--")) return;
    if (std::ranges::count(command.options, word.value[0].substr(2), &Option::name) == 0) return;
    throw InputError(
        fmt::format("--{} needs a value: {}", word.string_key, option_named(command, word.string_key).value));
}

std::string advice_for_unknown(const Command& command, const std::string& word) {
    std::vector<std::string_view> names;
    for (const Option& option : command.options) names.push_back(option.name);
    const std::string name = word.substr(0, word.find('='));
    std::string advice = did_you_mean(name.substr(std::min(name.find_first_not_of('-'), name.size())), names);
    return advice.empty() ? "; see arbitro " + command.name + " --help" : advice.insert(advice.find('"') + 1, "--");
}

}  // namespace

ValueReader whole_number(int least, int most) {
    return [=](const std::string& text) {
        if (int number = 0; boost::conversion::try_lexical_convert(text, number) && number >= least && number <= most)
            return number;
        throw InputError(fmt::format("{} is not a whole number from {} to {}", quote(text), least, most));
    };
}

Arguments parse_arguments(const Command& command, const std::vector<std::string>& words) try {
    po::options_description known;
    for (const Option& option : command.options) known.add_options()(option.name.c_str(), new OptionValue(option));
    namespace style = po::command_line_style;
    const po::parsed_options parsed =
        po::command_line_parser(words).options(known).style(style::default_style & ~style::allow_guessing).run();
    for (const po::option& word : parsed.options) check_has_value(command, word);

    Arguments arguments{po::collect_unrecognized(parsed.options, po::include_positional)};
    po::store(parsed, arguments.values);
    const std::string usage = fmt::format("; usage: arbitro {} {}", command.name, command.operands);
    if (arguments.operands.size() < command.least_operands) throw InputError("something is missing" + usage);
    if (arguments.operands.size() > command.most_operands) {
        throw InputError("unexpected " + quote(arguments.operands[command.most_operands]) + usage);
    }
    po::notify(arguments.values);
    return arguments;
} catch (const po::unknown_option& error) {
    throw InputError("unknown option " + quote(error.get_option_name()) +
                     advice_for_unknown(command, error.get_option_name()));
} catch (const po::multiple_occurrences& error) {
    throw InputError(error.get_option_name() + " is given twice");
} catch (const po::required_option& error) {
    const Option& option = option_named(command, error.get_option_name());
    throw InputError(
        fmt::format("--{} {} is required; see arbitro {} --help", option.name, option.value, command.name));
} catch (const po::error& error) {
    throw InputError(printable(error.what()));
}

}  // namespace arbitro
