#include "referee/cli/help.hpp"

#include <fmt/core.h>

#include <array>
#include <sstream>

#include "base/unicode.hpp"

namespace arbitro {
namespace {

constexpr Phrase usage_line{"Usage: arbitro {} {}{}[OPTION]...\n\n", "Uso: arbitro {} {}{}[OPCIÓN]...\n\n"};
constexpr Phrase options_heading{"Options:\n", "Opciones:\n"};
constexpr Phrase help_for_help{"Show this help", "Muestra esta ayuda"};
constexpr Phrase examples_heading{"\nExamples:\n", "\nEjemplos:\n"};

/// Continues `line` with the text, wrapped at 80 columns and indented on later lines.
std::string wrapped(std::string line, const std::string& text, std::size_t indent) {
    if (display_width(line) + 2 > indent && indent > 0) {
        (line += '\n').append(indent, ' ');
    } else {
        line.append(indent - display_width(line), ' ');
    }
    return line + folded(text, 80, indent) + '\n';
}

}  // namespace

std::string general_help() {
    constexpr std::array<const char*, 4> headings{"For organisers", "For spectators", "For bot authors", "For players"};
    std::string out =
        "arbitro referees tournaments between Mastermind programs.\n\nUsage: arbitro COMMAND [OPTION]...\n";
    Audience audience = Audience::internal;
    for (const Command& command : all_commands()) {
        if (command.audience == Audience::internal) break;
        if (command.audience != audience)
            out += fmt::format("\n{}:\n", headings[static_cast<std::size_t>(command.audience)]);
        audience = command.audience;
        out += wrapped("  " + command.name, command.summary, 14);
    }
    return out +
           "\nExample:\n  arbitro run --bot Ana=house:consistent --bot Blas=house:knuth --out cup\n\n"
           "See arbitro COMMAND --help for each command, and arbitro --version.\n";
}

std::string help_for(const Command& command) {
    const Language& language = command.language;
    std::string out = language(usage_line, command.name, command.operands, command.operands.empty() ? "" : " ");
    std::istringstream paragraphs(command.summary + ".\n" + command.description);
    for (std::string paragraph; std::getline(paragraphs, paragraph);) {
        if (!paragraph.empty()) out += wrapped("", paragraph, 0) + '\n';
    }
    out += language(options_heading);
    for (const Option& option : command.options + Options{{"help", "", language(help_for_help)}}) {
        out += wrapped("  --" + option.name + (option.value.empty() ? "" : " " + option.value), option.help, 26);
    }
    out += language(examples_heading);
    for (const std::string& example : command.examples) out += "  " + example + '\n';
    return out;
}

}  // namespace arbitro
