#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/text.hpp"

namespace arbitro {

std::string normalised_text(std::string text) {
    if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
    std::string clean;
    for (const char c : text) {
        if (c == '\n' && clean.ends_with('\r')) clean.pop_back();
        clean += c;
    }
    if (clean.ends_with('\x1A')) clean.pop_back();
    return clean;
}

std::vector<std::string_view> lines_of(std::string_view lines) {
    std::vector<std::string_view> split;
    while (!lines.empty()) {
        split.push_back(lines.substr(0, lines.find('\n')));
        lines.remove_prefix(std::min(split.back().size() + 1, lines.size()));
    }
    return split;
}

std::string excerpt(std::string_view text, std::size_t lines_at_each_end) {
    constexpr std::size_t longest_line = 400;
    const std::vector<std::string_view> lines = lines_of(text.substr(0, text.find_last_not_of('\n') + 1));
    const std::size_t left_out = lines.size() > 2 * lines_at_each_end + 1 ? lines.size() - 2 * lines_at_each_end : 0;
    std::string out;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        if (at == lines_at_each_end && left_out > 0) {
            out += fmt::format("({} lines are left out)\n", left_out);
            at += left_out;
        }
        out += printable_lines(lines[at].substr(0, longest_line)) + (lines[at].size() > longest_line ? "…\n" : "\n");
    }
    return out;
}

}  // namespace arbitro
