#include "base/markup.hpp"

#include "protocol/text.hpp"

namespace arbitro {

std::string csv_text(std::string_view text) {
    constexpr std::string_view formula_signs = "=+-@";
    std::string cell;
    bool may_open_cell = true;
    for (const char c : printable(text)) {
        if (may_open_cell && formula_signs.find(c) != std::string_view::npos) cell += '\'';
        // Where the comma is the decimal sign, a spreadsheet splits a line at each semicolon instead.
        may_open_cell = c == ';' || (may_open_cell && c == ' ');
        cell.append(c == '"' ? 2 : 1, c);
    }
    return cell.find_first_of(",;\"") == std::string::npos ? cell : '"' + cell + '"';
}

std::string markdown_text(std::string_view text) {
    constexpr std::string_view markup_signs = "\\`*_[]|~#!$@";
    const std::string plain = printable(text);
    std::string out;
    for (std::size_t at = 0; at < plain.size(); ++at) {
        const char c = plain[at];
        if (c == '<' || c == '>' || c == '&') {
            out += c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;";
            continue;
        }
        const bool makes_link =
            (c == ':' && at + 1 < plain.size() && plain[at + 1] != ' ') || (c == '.' && out.ends_with("www"));
        if (makes_link || markup_signs.find(c) != std::string_view::npos) out += '\\';
        out += c;
    }
    return out;
}

}  // namespace arbitro
