#pragma once

// A command is a table: its options, its help and its function. Parsing, --help and everything else that lists
// options is derived from these tables.

#include <boost/program_options/variables_map.hpp>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/context.hpp"
#include "protocol/errors.hpp"

namespace arbitro {

namespace exit_status {
inline constexpr int done = 0;
inline constexpr int fault_found = 1;
inline constexpr int bad_input = 2;
inline constexpr int machine_failed = 3;
inline constexpr int signal_base = 128;
}  // namespace exit_status

/// Turns an option's text into its value, as parse_duration does. Throws InputError.
using ValueReader = std::function<boost::any(const std::string&)>;

/// Reads an int.
ValueReader whole_number(int least, int most);

struct Option {
    enum class Use { optional, required, repeatable };

    std::string name;   ///< Without the dashes.
    std::string value;  ///< Empty for a flag; else a placeholder ("DIR"), or the only choices ("auto|on|off").
    std::string help;
    ValueReader read;  ///< Without one, the value is the text.
    Use use = Use::optional;
};

using Options = std::vector<Option>;

Options operator+(Options options, const Options& more);

/// Runs `action`, and puts the option's name in front of any InputError.
template <typename Action>
auto about_option(const std::string& option, Action action) try {
    return action();
} catch (const InputError& error) {
    throw InputError("--" + option + ": " + error.what());
}

/// A command line, with every value read and checked. `Value` is the type that the option's reader gives.
struct Arguments {
    std::vector<std::string> operands;
    boost::program_options::variables_map values;
    Language language = Language();  ///< The command's.

    bool has(const std::string& option) const { return values.count(option) > 0; }

    template <typename Value>
    std::vector<Value> all(const std::string& option) const {
        std::vector<Value> list;
        if (!has(option)) return list;
        for (const boost::any& value : values[option].as<std::vector<boost::any>>())
            list.push_back(boost::any_cast<Value>(value));
        return list;
    }

    template <typename Value = std::string>
    std::optional<Value> get(const std::string& option) const {
        return has(option) ? std::optional<Value>(all<Value>(option)[0]) : std::nullopt;
    }

    /// Overrides `setting` if the option was given.
    template <typename Value>
    void read(const std::string& option, Value& setting) const {
        setting = get<Value>(option).value_or(setting);
    }

    /// Throws if more than one of these was given.
    void at_most_one_of(const std::vector<std::string>& options) const;
};

/// The headings of `arbitro --help`, in order. An `internal` command is not listed.
enum class Audience { organisers, spectators, authors, players, internal };

struct Command {
    std::string name;
    Audience audience = Audience::organisers;
    std::string summary;   ///< One line, with no full stop.
    std::string operands;  ///< As the usage line shows them: "DIR MATCH", "[FILE.toml | FOLDER]".
    std::size_t least_operands = 0;
    std::size_t most_operands = 0;
    std::string description;  ///< Paragraphs, divided by '\n'. Help wraps them.
    Options options;
    std::vector<std::string> examples;
    int (*run)(const Arguments&, const Context&) = nullptr;  ///< Returns the exit status.
    /// The program that runs it in place of `run`, so that no other command loads its libraries.
    std::string companion;
    Language language = Language();              ///< Of its help, and of the errors in its options.
    Command (*in_language)(Language) = nullptr;  ///< If it has a --lang.
};

/// Each file in commands/ adds its command by defining one of these.
struct Registration {
    explicit Registration(Command (*describe)());
};

/// By audience, then by name.
const std::vector<Command>& all_commands();

/// In the language that the --lang among these words asks for, or else the locale, if the command has that option.
Command as_asked(const Command& command, const std::vector<std::string>& words);

/// The words after the command's name. Throws InputError.
Arguments parse_arguments(const Command& command, const std::vector<std::string>& words);

}  // namespace arbitro
