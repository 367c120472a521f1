#include "bots/spectrum/operator/tokens.hpp"

#include <cctype>

namespace arbitro::zx {
namespace {

/// Whether the word's first letter is the last of a clue, as in "0H5MHAS ACERTADO".
bool begins_with_end_of_clue(const Token& word, Tokens before) {
    if (before.size() < 3 || counted_by(word) != Counted::nothing) return false;
    const Tokens clue = before.last(3);
    const Counted first = counted_by(clue[1]), last = counted_by(initial_of(word));
    return clue[0].is_one_digit() && clue[2].is_one_digit() && first != Counted::nothing && last != Counted::nothing &&
           first != last && word.gap.empty();
}

}  // namespace

Counted counted_by(const Token& word) {
    if (word.is_any_of({"H", "HER"}) || word.value.starts_with("HERID")) return Counted::heridos;
    if (word.is_any_of({"M", "MUE", "MUER"}) || word.value.starts_with("MUERT")) return Counted::muertos;
    return Counted::nothing;
}

Token initial_of(Token word) {
    word.value.resize(1);
    word.end = word.begin + 1;
    return word;
}

std::vector<Token> tokens_of(std::string_view text) {
    const auto kind = [text](std::size_t at) {
        const auto c = static_cast<unsigned char>(at < text.size() ? text[at] : ' ');
        return std::isdigit(c) != 0 ? '0' : std::isalpha(c) != 0 ? 'A' : ' ';
    };
    std::vector<Token> tokens;
    for (std::size_t at = 0, gap_begin = 0; at < text.size();) {
        if (kind(at) == ' ') {
            ++at;
            continue;
        }
        Token token{{.begin = at}, text.substr(gap_begin, at - gap_begin)};
        for (; kind(at) == kind(token.begin); ++at) token.value += static_cast<char>(std::toupper(text[at]));
        if (text.substr(at, 3) == "(S)" || text.substr(at, 3) == "(s)") at += 3;  // "HERIDO(S)"
        token.end = at;
        if (begins_with_end_of_clue(token, tokens)) token = initial_of(token);
        gap_begin = at = token.end;
        tokens.push_back(std::move(token));
    }
    return tokens;
}

}  // namespace arbitro::zx
