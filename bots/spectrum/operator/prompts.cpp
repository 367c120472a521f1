#include "bots/spectrum/operator/prompts.hpp"

#include <cctype>

namespace arbitro::zx {
namespace {

constexpr std::size_t most_keys_to_try = 16;

bool is_a_word(const Token& token) {
    return !token.is_number() && token.value.size() > 1;
}

bool touches_another(Tokens tokens, std::size_t at) {
    return (at > 0 && tokens[at].gap.empty()) || (at + 1 < tokens.size() && tokens[at + 1].gap.empty());
}

bool is_a_label(const Token& token) {
    return token.value.size() == 1 && counted_by(token) != Counted::nothing;
}

}  // namespace

std::string flattened(std::string_view text, std::size_t length) {
    std::string line;
    for (const char c : text) {
        if (c != ' ' && c != '\n') {
            line += c;
        } else if (!line.empty() && line.back() != ' ') {
            line += ' ';
        }
    }
    line = trim(line);
    return line.size() <= length ? line : "…" + line.substr(line.size() - length);
}

std::string_view last_words(std::string_view page) {
    const std::vector<Token> tokens = tokens_of(page);
    const auto word = std::find_if(tokens.rbegin(), tokens.rend(), is_a_word);
    if (word == tokens.rend()) return {};
    page = page.substr(0, page.find('\n', word->end));
    return page.substr(page.rfind('\n') + 1);
}

std::string cue_of(std::string_view page) {
    std::string cue;
    for (const Token& token : tokens_of(last_words(page))) {
        if (is_a_word(token)) cue += token.value + ' ';
    }
    return cue;
}

std::vector<std::string> keys_to_try(std::string_view page, bool in_opening) {
    std::vector<std::string> keys;
    const auto add = [&keys](const std::string& key) {
        if (keys.size() < most_keys_to_try && std::ranges::count(keys, key) == 0) keys.push_back(key);
    };
    const std::vector<Token> asked = tokens_of(last_words(page));
    const bool yes_or_no = std::ranges::any_of(asked, [](const Token& token) { return token.is_any_of({"N", "NO"}); });

    // A choice that is spelled out: "S/N", "SI/NO".
    for (std::size_t at = 1; at < asked.size(); ++at) {
        if (trim(asked[at].gap) != "/" || (asked[at].is_number() && !yes_or_no)) continue;
        for (const std::size_t length : {std::size_t{1}, std::string::npos}) {
            for (const std::size_t choice : {at, at - 1}) add(asked[choice].value.substr(0, length));
        }
    }
    for (const char* key : {"", " ", "N", "S"}) add(key);
    // Any other character that stands alone, the prompt's own first.
    const auto add_lone_keys = [&](Tokens tokens, bool any_digit) {
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            if (tokens[at].value.size() > 1 || touches_another(tokens, at)) continue;
            const bool heads_an_item = at + 1 < tokens.size() && is_a_word(tokens[at + 1]) &&
                                       !tokens[at + 1].starts_line() && counted_by(tokens[at + 1]) == Counted::nothing;
            if (!tokens[at].is_number() || any_digit || heads_an_item) add(tokens[at].value);
        }
    };
    add_lone_keys(asked, in_opening || yes_or_no);
    add_lone_keys(tokens_of(page), in_opening);
    return keys;
}

bool contradicts(std::string_view prompt, const ClueStyle& style) {
    const std::vector<Token> tokens = tokens_of(prompt);
    std::vector<Counted> named;
    bool in_an_example = false;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Counted count = counted_by(tokens[at]);
        if (count == Counted::nothing || std::ranges::count(named, count) > 0) continue;
        named.push_back(count);
        in_an_example = touches_another(tokens, at);
    }
    if (named.empty() || (named[0] == Counted::muertos) == style.muertos_first()) return false;
    // "5M SI ACIERTO" says nothing of the order, and a program that is told which count is which may take either.
    return named.size() == 1 ? !in_an_example : style.pattern.find_first_of("HM") == std::string::npos;
}

std::vector<ClueStyle> styles_shown_in(std::string_view text) {
    const std::vector<Token> all = tokens_of(text);
    std::vector<ClueStyle> styles;
    const auto plain_gap = [](const Token& token) { return token.gap.size() <= 2 && token.follows(" ,.-/:;=+*"); };
    for (Tokens rest = all; rest.size() > 1; rest = rest.subspan(1)) {
        // Two digits, with a label after each, before each, or neither.
        const bool labelled = is_a_label(rest[0]) || is_a_label(rest[1]);
        if (labelled && rest.size() < 4) continue;
        const Tokens example = rest.first(labelled ? 4 : 2);
        const Token& first = example[is_a_label(rest[0]) ? 1 : 0];
        const Token& other = example[is_a_label(rest[0]) ? 3 : example.size() / 2];
        if (!first.is_one_digit() || !other.is_one_digit() || !std::ranges::all_of(example.subspan(1), plain_gap) ||
            std::ranges::count_if(example, is_a_label) != (labelled ? 2 : 0)) {
            continue;
        }
        const Counted named_first = labelled ? counted_by(example[is_a_label(rest[0]) ? 0 : 1]) : Counted::nothing;
        for (const bool muertos_first : {false, true}) {
            if (named_first == (muertos_first ? Counted::heridos : Counted::muertos)) continue;
            std::string pattern;
            for (const Token& token : example) {
                if (!pattern.empty()) pattern += token.gap;
                pattern += !token.is_number() ? token.value : (&token == &first) == muertos_first ? "{m}" : "{h}";
            }
            styles.push_back({pattern});
        }
    }
    return styles;
}

}  // namespace arbitro::zx
