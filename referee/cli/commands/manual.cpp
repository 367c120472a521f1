#include <fmt/core.h>

#include "referee/cli/command.hpp"

namespace arbitro {
namespace {

constexpr std::string_view manual_opening = R"(.nh
.ad l
.SH NAME
arbitro \- a tournament referee for Mastermind programs
.SH SYNOPSIS
.B arbitro
.I COMMAND
.RI [ OPTION ]...\&
.RI [ OPERAND ]...
.SH DESCRIPTION
.B arbitro
runs tournaments between programs that play Mastermind on standard input and output.
It checks every clue, keeps the clock, and publishes results that anyone can audit.
.PP
A
.I BOT
is
.BI house: NAME\fR,
a folder with a bot.toml, a source file, a tape image,
.BR console ,
the path of an executable, or else a command line, which is split into words but never run by a shell.
.PP
Results go to standard output; progress and diagnostics go to standard error.
Options cannot be abbreviated.
.SH COMMANDS
)";

constexpr std::string_view manual_closing = R"(.SH EXIT STATUS
.TP
0
Done. In a tournament, a disqualification is a result and not an error.
.TP
1
.BR check " or " verify " found a fault, or a bot faulted in " match " or " evaluate .
.TP
2
The command line or a file is wrong.
.TP
3
The referee or its machine failed. Nobody is blamed, and
.B resume
carries on.
.TP
128 + signal
Interrupted;
.B resume
carries on.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.SH SEE ALSO
The full manual is in share/doc/arbitro under the installation's prefix, such as /usr.
)";

/// Text that troff prints as it stands. Paragraphs are divided by '\n'.
std::string troff_text(std::string_view text) {
    std::string out = "\\&";
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        if (byte >= 0xC0) {
            const std::size_t more = byte < 0xE0 ? 1 : byte < 0xF0 ? 2 : 3;
            unsigned point = byte & (0x3FU >> more);
            for (const unsigned char next : text.substr(at + 1, more)) point = point << 6U | (next & 0x3FU);
            out += fmt::format("\\[u{:04X}]", point);
            at += more;
            continue;
        }
        constexpr std::array escapes{"\n.PP\n\\&", "\\e", "\\-", "\\(aq", "\\(ga", "\\(ti"};
        const std::size_t special = std::string_view("\n\\-'`~").find(text[at]);
        out += special < escapes.size() ? escapes[special] : text.substr(at, 1);
    }
    return out;
}

void print_manual_section(const Command& command) {
    fmt::print(".SS {}\n\\fBarbitro {}\\fR {}\n", troff_text(command.name), troff_text(command.name),
               troff_text(command.operands));
    fmt::print(".PP\n{}.\n.PP\n{}\n", troff_text(command.summary), troff_text(command.description));
    for (const Option& option : command.options) {
        fmt::print(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", troff_text("--" + option.name), troff_text(option.value),
                   troff_text(option.help));
    }
    for (const std::string& example : command.examples) fmt::print(".IP $ 2\n{}\n", troff_text(example));
}

int print_manual(const Arguments& /*arguments*/, const Context& /*context*/) {
    fmt::print(".TH ARBITRO 1 \"\" \"arbitro {}\" \"User Commands\"\n{}", ARBITRO_VERSION, manual_opening);
    for (const Command& command : all_commands()) {
        if (command.audience != Audience::internal) print_manual_section(command);
    }
    fmt::print("{}", manual_closing);
    return exit_status::done;
}

const Registration manual_registration([] {
    return Command{.name = "manual",
                   .audience = Audience::internal,
                   .summary = "Print the manual page",
                   .description = "Prints the source of arbitro(1).",
                   .examples = {"arbitro manual | man -l -"},
                   .run = print_manual};
});

}  // namespace
}  // namespace arbitro
