#include "bots/spectrum/operator/reading.hpp"

#include <algorithm>
#include <cctype>
#include <span>

#include "protocol/text.hpp"

namespace arbitro::zx {
namespace {

/// A run of digits or of letters, the latter in capitals.
struct Token : Found<std::string> {
    std::string_view gap;  ///< What stands between it and the token before.

    bool is_number() const { return is_digit(value[0]); }
    bool is_one_digit() const { return is_number() && value.size() == 1; }
    bool follows(std::string_view allowed) const { return gap.find_first_not_of(allowed) == std::string_view::npos; }
};

using Tokens = std::span<const Token>;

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
        gap_begin = token.end = at;
        tokens.push_back(std::move(token));
    }
    return tokens;
}

enum class Counted { nothing, heridos, muertos };

/// Half a clue, which takes two tokens: "2M" or "MUERTOS: 2".
struct Count {
    Counted of;
    int value;

    void put_in(Clue& clue) const { (of == Counted::heridos ? clue.heridos : clue.muertos) = value; }
};

Counted counted_by(const Token& word) {
    if (word.value == "H" || word.value == "HERIDO" || word.value == "HERIDOS") return Counted::heridos;
    if (word.value == "M" || word.value == "MUERTO" || word.value == "MUERTOS") return Counted::muertos;
    return Counted::nothing;
}

std::optional<Count> count_at(Tokens rest) {
    if (rest.size() < 2) return std::nullopt;
    if (rest[0].is_one_digit() && counted_by(rest[1]) != Counted::nothing && rest[1].follows(" ")) {
        // In "JUGADA 3 HERIDOS: 1", the count is the number after the colon.
        const bool claimed = !rest[1].gap.empty() && rest.size() > 2 && rest[2].is_one_digit() &&
                             rest[2].follows(" :=") && !rest[2].follows(" ");
        if (!claimed) return Count{counted_by(rest[1]), rest[0].value[0] - '0'};
    }
    if (counted_by(rest[0]) != Counted::nothing && rest[1].is_one_digit() && rest[1].follows(" :=.")) {
        return Count{counted_by(rest[0]), rest[1].value[0] - '0'};
    }
    return std::nullopt;
}

/// Takes the clue that `rest` starts with, if it does: "1H 2M", "2H", "1 HERIDO Y 2 MUERTOS", "M: 2  H: 1".
std::optional<Found<Clue>> take_clue(Tokens& rest) {
    const std::optional<Count> first = count_at(rest);
    if (!first) return std::nullopt;
    Found<Clue> clue{.begin = rest[0].begin};
    first->put_in(clue.value);
    std::size_t taken = 2;
    const std::size_t next = rest.size() > 2 && rest[2].value == "Y" ? 3 : 2;
    if (const auto other = count_at(rest.subspan(next)); other && other->of != first->of) {
        other->put_in(clue.value);
        taken = next + 2;
    }
    clue.end = rest[taken - 1].end;
    rest = rest.subspan(taken);
    return clue;
}

/// Takes the number that `rest` starts with. Exactly `length` digits set apart, "1 2 3 4 5", are one number.
Found<std::string> take_number(Tokens& rest, std::size_t length) {
    std::size_t singles = 0;
    while (singles < rest.size() && rest[singles].is_one_digit() &&
           (singles == 0 || (rest[singles].follows(" -,.") && !count_at(rest.subspan(singles))))) {
        ++singles;
    }
    const std::size_t taken = singles >= length ? singles : 1;
    Found<std::string> number{.begin = rest[0].begin, .end = rest[taken - 1].end};
    for (const Token& token : rest.first(taken)) number.value += token.value;
    rest = rest.subspan(taken);
    return number;
}

/// Takes words that spell `letters`, with or without spaces between them.
bool take_phrase(Tokens& rest, std::string_view letters) {
    std::size_t taken = 0;
    for (; taken < rest.size() && letters.starts_with(rest[taken].value); ++taken) {
        letters.remove_prefix(rest[taken].value.size());
    }
    if (letters.empty()) rest = rest.subspan(taken);
    return letters.empty();
}

struct Sightings {
    std::optional<Found<std::string>> secret;
    std::vector<Found<Clue>> clues;
    std::vector<Found<std::string>> numbers;  ///< Those that are part of neither.
};

Sightings sightings_in(std::string_view text, std::size_t length) {
    const std::vector<Token> tokens = tokens_of(text);
    Sightings seen;
    for (Tokens rest = tokens; !rest.empty();) {
        if (take_phrase(rest, "SECUENCIAGENERADA")) {
            if (!rest.empty() && rest[0].is_number()) seen.secret = take_number(rest, length);
        } else if (const auto clue = take_clue(rest)) {
            seen.clues.push_back(*clue);
        } else if (rest[0].is_number()) {
            seen.numbers.push_back(take_number(rest, length));
        } else {
            rest = rest.subspan(1);
        }
    }
    return seen;
}

/// On a board, a guess has its clue beside it.
std::vector<Found<Clue>> clues_beside(const Code& guess, const Sightings& seen, std::string_view text) {
    std::vector<Found<Clue>> beside;
    for (const auto& number : seen.numbers) {
        if (number.value != guess.view()) continue;
        const auto clue = std::ranges::lower_bound(seen.clues, number.end, {}, &Found<Clue>::begin);
        if (clue != seen.clues.end() && text.find_first_of("\n0123456789", number.end) >= clue->begin) {
            beside.push_back(*clue);
        }
    }
    return beside;
}

std::optional<Found<Clue>> choose_clue(const Sightings& seen, std::string_view text, const History& history) {
    if (seen.clues.empty()) {
        // The magazine's notation for no digit right.
        const auto zero = std::ranges::find(seen.numbers, "0", &Found<std::string>::value);
        if (zero == seen.numbers.end()) return std::nullopt;
        return Found<Clue>{{}, zero->begin, zero->end};
    }
    const Code& guess = history.other_guesses.back();
    std::vector<Found<Clue>> clues = clues_beside(guess, seen, text);
    if (clues.empty()) clues = seen.clues;

    std::vector<Clue> old = history.clues;
    std::vector<Found<Clue>> fresh;
    for (const auto& clue : clues) {
        if (const auto shown = std::ranges::find(old, clue.value); shown != old.end()) {
            old.erase(shown);
        } else if (std::ranges::count(fresh, clue.value, &Found<Clue>::value) == 0) {
            fresh.push_back(clue);
        }
    }
    // Where the page leaves a doubt, as with an example in a prompt, the program has the benefit of it. One that
    // shows every clue there is has not.
    const auto truth = std::ranges::find(clues, score(history.secret, guess), &Found<Clue>::value);
    if (truth != clues.end() && fresh.size() <= 2) return *truth;
    return fresh.empty() ? clues.back() : fresh.front();
}

/// How much a valid code on the page looks like this move's guess, from least to most.
enum class Claim {
    none,
    guessed_before,
    after_the_clue,
    once_too_often,  ///< A board of the whole game would not show it so many times.
    new_but_spaced,  ///< "1 2 3 4 5" may be a heading.
    new_code,
};

Claim claim_of(const Found<std::string>& number, const Sightings& seen, const History& history, std::size_t clue_end) {
    const Code code = *Code::parse(number.value);
    const auto own = std::ranges::count(history.own_guesses, code);
    const auto mentions = own + std::ranges::count(history.other_guesses, code) + (code == history.secret ? 1 : 0);
    if (mentions == 0)
        return number.end - number.begin == number.value.size() ? Claim::new_code : Claim::new_but_spaced;

    const bool echoed = !history.other_guesses.empty() && code == history.other_guesses.back();
    const bool once_more = std::ranges::count(seen.numbers, number.value, &Found<std::string>::value) > mentions;
    if (once_more && !echoed) return Claim::once_too_often;
    if (number.begin < clue_end) return Claim::none;
    return own == 0 || once_more ? Claim::after_the_clue : Claim::guessed_before;
}

}  // namespace

std::optional<Found<std::string>> find_secret(std::string_view text, int length) {
    return sightings_in(text, length).secret;
}

std::optional<std::size_t> find_question(std::string_view text) {
    const std::vector<Token> tokens = tokens_of(text);
    for (std::size_t first = 0; first < tokens.size(); ++first) {
        Tokens rest = Tokens(tokens).subspan(first);
        if (take_phrase(rest, "COMIENZOYOAJUGARSN")) return tokens[tokens.size() - rest.size() - 1].end;
    }
    return std::nullopt;
}

bool asks_for_any_key(std::string_view text) {
    constexpr std::size_t last_words = 5;  // "UNA TECLA PARA CONTINUAR", "ANY KEY TO GO ON"
    const std::vector<Token> tokens = tokens_of(text);
    for (Tokens rest = Tokens(tokens).last(std::min(last_words, tokens.size())); !rest.empty();
         rest = rest.subspan(1)) {
        for (const char* phrase : {"UNATECLA", "CUALQUIERTECLA", "PULSATECLA", "PULSETECLA", "ANYKEY", "AKEY"}) {
            if (take_phrase(rest, phrase)) return true;
        }
    }
    return false;
}

bool is_new_prompt(std::string_view after, std::string_view before, std::string_view entry) {
    const std::string old_text = std::string(before) + '\n' + std::string(entry);
    const std::vector<Token> old = tokens_of(old_text);
    const auto is_new_word = [&old](const Token& token) {
        return !token.is_number() && std::ranges::count(old, token.value, &Token::value) == 0;
    };
    return std::ranges::any_of(tokens_of(after), is_new_word) ||
           (after.find('?') != std::string_view::npos && before.find('?') == std::string_view::npos);
}

Reading read_move(std::string_view text, const Variant& variant, const History& history, bool clue_due) {
    const Sightings seen = sightings_in(text, variant.length());
    Reading reading;
    if (clue_due) reading.clue = choose_clue(seen, text, history);
    const std::size_t clue_end = reading.clue ? reading.clue->end : clue_due ? text.size() : 0;

    // A program that shows its search ends with its choice, so the last of equal claims wins.
    Claim best = Claim::guessed_before;
    std::size_t invalid_code_end = 0;
    for (const auto& number : seen.numbers) {
        if (variant.flaw_in(number.value).empty()) {
            const Claim claim = claim_of(number, seen, history, clue_end);
            if (claim < best) continue;
            best = claim;
            reading.guess = {*Code::parse(number.value), number.begin, number.end};
        } else if (number.begin >= clue_end && std::abs(std::ssize(number.value) - variant.length()) <= 1) {
            const bool full_length = std::ssize(number.value) == variant.length();
            if (full_length) invalid_code_end = number.end;
            if (full_length || invalid_code_end == 0) reading.invalid_guess = number.value;
        }
    }
    reading.doubtful = reading.guess && best < Claim::new_but_spaced;
    // Of an old code and an invalid one of the same length, the later is the guess.
    if (reading.doubtful && invalid_code_end > reading.guess->end) {
        reading.guess.reset();
        reading.doubtful = false;
    }
    if (reading.guess) reading.invalid_guess.reset();
    return reading;
}

}  // namespace arbitro::zx
