#include "referee/entries/languages/error_line.hpp"

#include <algorithm>
#include <array>
#include <sstream>
#include <vector>

#include "protocol/text.hpp"
#include "referee/entries/bot_toml.hpp"

namespace arbitro {
namespace {

bool names_an_error(const std::string& line) {
    constexpr std::array marks{"error:",  "Error:",    "error[",
                               "Error [", "error CS",  "syntax error",
                               "Error)",  "Exception", "undefined reference"};
    return std::ranges::any_of(marks, [&](const char* mark) { return line.find(mark) != std::string::npos; });
}

/// "bot.lua:3: …", which is all that Go and Lua say.
bool names_a_line(const std::string& line) {
    const std::size_t colon = line.find(':', line.find('.'));
    const std::size_t end = line.find_first_not_of("0123456789", colon + 1);
    return colon != std::string::npos && end != std::string::npos && end > colon + 1 && line[end] == ':' &&
           line.find("warning") == std::string::npos && line.find("note:") == std::string::npos;
}

}  // namespace

std::string error_line(const std::string& output, const Path& folder) {
    std::vector<std::string> lines;
    std::istringstream stream(without_folder(output, folder));
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    // What is indented is the source, or a trace.
    const auto is_indented = [](const std::string& line) { return line.starts_with(' ') || line.starts_with('\t'); };
    for (const auto is_telling : {names_an_error, names_a_line}) {
        const auto found = std::ranges::find_if(
            lines, [&](const std::string& line) { return !is_indented(line) && is_telling(line); });
        if (found == lines.end()) continue;
        std::string text(trim(*found));
        if ((text.ends_with(':') || text.ends_with(']')) && found + 1 != lines.end() && is_indented(found[1]))
            (text += ' ') += trim(found[1]);
        const std::string quoted = quote(text, 200);
        return quoted.substr(1, quoted.size() - 2);
    }
    return "";
}

}  // namespace arbitro
