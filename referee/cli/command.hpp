#pragma once

// A command is a table: its options, its help and its function. Parsing, --help and everything else that lists
// options is derived from these tables.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/errors.hpp"

namespace arbitro {

namespace exit_status {
inline constexpr int done = 0;
inline constexpr int fault_found = 1;
inline constexpr int bad_input = 2;
inline constexpr int machine_failed = 3;
inline constexpr int signal_base = 128;
}  // namespace exit_status

struct Option {
    std::string name;   ///< Without the dashes.
    std::string value;  ///< Empty for a flag; else a placeholder ("DIR"), or the only choices ("auto|on|off").
    std::string help;
    bool repeatable = false;
};

using Options = std::vector<Option>;

Options operator+(Options options, const Options& more);

/// A parsed command line. Every accessor that converts a value throws an InputError that names the option.
class Arguments {
public:
    std::vector<std::string> operands;
    std::map<std::string, std::vector<std::string>, std::less<>> given;

    bool has(std::string_view option) const { return given.contains(option); }
    std::optional<std::string> text(std::string_view option) const;
    std::vector<std::string> all(std::string_view option) const;
    std::optional<std::int64_t> number(std::string_view option, std::int64_t least, std::int64_t most) const;

    /// The option's value through `parse`, such as parse_duration.
    template <typename Parse>
    auto parsed(std::string_view option, Parse parse) const -> std::optional<decltype(parse(std::string()))> {
        const std::optional<std::string> value = text(option);
        if (!value) return std::nullopt;
        try {
            return parse(*value);
        } catch (const InputError& error) {
            throw InputError("--" + std::string(option) + ": " + error.what());
        }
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
    int (*run)(const Arguments&) = nullptr;  ///< Returns the exit status.
};

/// Each file in commands/ adds its command by defining one of these.
struct Registration {
    explicit Registration(Command (*describe)());
};

/// By audience, then by name.
const std::vector<Command>& all_commands();

/// The words after the command's name. Throws InputError.
Arguments parse_arguments(const Command& command, const std::vector<std::string>& words);

}  // namespace arbitro
