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

constexpr Phrase not_a_choice{"{} is not one of {}", "{} no es ninguno de {}"};
constexpr Phrase value_missing{"--{} needs a value: {}", "--{} necesita un valor: {}"};
constexpr Phrase value_unwanted{"--{} takes no value", "--{} no lleva valor"};
constexpr Phrase option_unknown{"unknown option {}; see arbitro {} --help",
                                "no existe la opción {}; mira arbitro {} --lang es --help"};
constexpr Phrase option_misspelt{"unknown option {}; did you mean {}", "no existe la opción {}; ¿querías decir {}"};
constexpr Phrase option_repeated{"{} is given twice", "{} aparece dos veces"};
constexpr Phrase operand_unexpected{"unexpected {}; usage: arbitro {} {}", "sobra {}; uso: arbitro {} {}"};

/// A placeholder in lower case with bars, "auto|on|off", lists the only values.
void check_choice(const Option& option, const std::string& value, Language language) {
    const std::string& choices = option.value;
    if (choices.find('|') == std::string::npos ||
        std::ranges::any_of(choices, [](char c) { return c >= 'A' && c <= 'Z'; }))
        return;
    if (value.find('|') == std::string::npos && ('|' + choices + '|').find('|' + value + '|') != std::string::npos)
        return;
    throw InputError(language(not_a_choice, quote(value), choices));
}

/// How Program_options is to check, convert and store the values of one option.
class OptionValue final : public po::untyped_value {
public:
    OptionValue(const Option& option, Language language)
        : untyped_value(option.value.empty()), option_(option), language_(language) {}

    bool is_required() const override { return option_.use == Option::Use::required; }

    void xparse(boost::any& stored, const std::vector<std::string>& words) const override {
        if (option_.use != Option::Use::repeatable) po::validators::check_first_occurrence(stored);
        if (stored.empty()) stored = std::vector<boost::any>();
        const std::string& text = po::validators::get_single_string(words, /*allow_empty=*/true);
        about_option(option_.name, [&] {
            check_choice(option_, text, language_);
            boost::any_cast<std::vector<boost::any>&>(stored).push_back(option_.read ? option_.read(text) : text);
        });
    }

private:
    const Option& option_;
    Language language_;
};

const Option& option_named(const Command& command, const std::string& word) {
    return *std::ranges::find(command.options, word.substr(word.find_first_not_of('-')), &Option::name);
}

/// Program_options would take the next option for a value that was left out.
void check_has_value(const Command& command, const po::option& word) {
    if (word.original_tokens.size() < 2 || !word.value[0].starts_with("--")) return;
    if (std::ranges::count(command.options, word.value[0].substr(2), &Option::name) == 0) return;
    throw InputError(command.language(value_missing, word.string_key, option_named(command, word.string_key).value));
}

std::string complaint_of_unknown(const Command& command, const std::string& word) {
    std::vector<std::string_view> names;
    for (const Option& option : command.options) names.push_back(option.name);
    const std::string name = word.substr(0, word.find('='));
    const std::string_view meant = nearest(name.substr(std::min(name.find_first_not_of('-'), name.size())), names);
    if (meant.empty()) return command.language(option_unknown, quote(word), command.name);
    return command.language(option_misspelt, quote(word), fmt::format("\"--{}\"?", meant));
}

std::string complaint_of_syntax(const Command& command, const po::invalid_command_line_syntax& error) {
    const std::string word = error.get_option_name();
    const auto option =
        std::ranges::find_if(command.options, [&](const Option& one) { return "--" + one.name == word; });
    if (option == command.options.end()) return complaint_of_unknown(command, word);
    return command.language(option->value.empty() ? value_unwanted : value_missing, option->name, option->value);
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
    for (const Option& option : command.options)
        known.add_options()(option.name.c_str(), new OptionValue(option, command.language));
    namespace style = po::command_line_style;
    const po::parsed_options parsed =
        po::command_line_parser(words).options(known).style(style::default_style & ~style::allow_guessing).run();
    for (const po::option& word : parsed.options) check_has_value(command, word);

    Arguments arguments{.operands = po::collect_unrecognized(parsed.options, po::include_positional),
                        .language = command.language};
    po::store(parsed, arguments.values);
    if (arguments.operands.size() < command.least_operands)
        throw InputError(fmt::format("something is missing; usage: arbitro {} {}", command.name, command.operands));
    if (arguments.operands.size() > command.most_operands) {
        throw InputError(command.language(operand_unexpected, quote(arguments.operands[command.most_operands]),
                                          command.name, command.operands));
    }
    po::notify(arguments.values);
    return arguments;
} catch (const po::unknown_option& error) {
    throw InputError(complaint_of_unknown(command, error.get_option_name()));
} catch (const po::invalid_command_line_syntax& error) {
    throw InputError(complaint_of_syntax(command, error));
} catch (const po::multiple_occurrences& error) {
    throw InputError(command.language(option_repeated, error.get_option_name()));
} catch (const po::required_option& error) {
    const std::string word = error.get_option_name();
    const Option& option = option_named(command, word);
    throw InputError(
        fmt::format("--{} {} is required; see arbitro {} --help", option.name, option.value, command.name));
} catch (const po::error& error) {
    throw InputError(printable(error.what()));
}

}  // namespace arbitro
