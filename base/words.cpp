#include "base/words.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "protocol/errors.hpp"
#include "protocol/text.hpp"

namespace arbitro {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char c : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t change = diagonal + ((c | 0x20) == (b[j - 1] | 0x20) ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, change}));
        }
    }
    return row.back();
}

}  // namespace

std::vector<std::string> split_words(std::string_view line) {
    std::vector<std::string> words;
    bool in_word = false;
    char open_quote = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char c = line[at];
        if (open_quote == 0 && (c == ' ' || c == '\t' || c == '\n' || c == '\r')) {
            in_word = false;
            continue;
        }
        if (!std::exchange(in_word, true)) words.emplace_back();
        const bool escapes =
            c == '\\' && at + 1 < line.size() && open_quote != '\'' &&
            (open_quote == 0 || std::string_view("\"\\$`").find(line[at + 1]) != std::string_view::npos);
        if (escapes) {
            words.back() += line[++at];
        } else if (open_quote == 0 ? c == '"' || c == '\'' : c == open_quote) {
            open_quote = open_quote == 0 ? c : '\0';
        } else {
            words.back() += c;
        }
    }
    if (open_quote != 0) throw InputError("a quote is left open in " + quote(line));
    return words;
}

std::string_view nearest(std::string_view word, const std::vector<std::string_view>& known) {
    word = word.substr(0, 64);
    const auto distance = [&](std::string_view other) {
        return std::min<std::size_t>(edit_distance(word, other), word.size() > 2 && other.starts_with(word) ? 2 : 99);
    };
    const auto best = std::ranges::min_element(known, {}, distance);
    return best == known.end() || distance(*best) > std::max<std::size_t>(2, word.size() / 2) ? "" : *best;
}

std::string did_you_mean(std::string_view word, const std::vector<std::string_view>& known) {
    const std::string_view meant = nearest(word, known);
    return meant.empty() ? "" : "; did you mean " + quote(meant) + "?";
}

}  // namespace arbitro
