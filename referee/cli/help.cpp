#include "referee/cli/help.hpp"

#include <fmt/core.h>

#include <array>
#include <sstream>

#include "base/unicode.hpp"

namespace arbitro {
namespace {

/// Continues `line` with the text, wrapped at 80 columns and indented on later lines.
std::string wrapped(std::string line, const std::string& text, std::size_t indent) {
    if (line.size() + 2 > indent && indent > 0) {
        (line += '\n').append(indent, ' ');
    } else {
        line.resize(indent, ' ');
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
    std::string out = fmt::format("Usage: arbitro {} {}{}[OPTION]...\n\n", command.name, command.operands,
                                  command.operands.empty() ? "" : " ");
    std::istringstream paragraphs(command.summary + ".\n" + command.description);
    for (std::string paragraph; std::getline(paragraphs, paragraph);) {
        if (!paragraph.empty()) out += wrapped("", paragraph, 0) + '\n';
    }
    out += "Options:\n";
    for (const Option& option : command.options + Options{{"help", "", "Show this help"}}) {
        out += wrapped("  --" + option.name + (option.value.empty() ? "" : " " + option.value), option.help, 26);
    }
    out += "\nExamples:\n";
    for (const std::string& example : command.examples) out += "  " + example + '\n';
    return out;
}

}  // namespace arbitro
