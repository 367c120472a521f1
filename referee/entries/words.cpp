#include "protocol/text.hpp"
#include "referee/entries/bot.hpp"

namespace arbitro {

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

}  // namespace arbitro
