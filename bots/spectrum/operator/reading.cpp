#include "bots/spectrum/operator/reading.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "protocol/text.hpp"

namespace arbitro::zx {
namespace {

/// Half a clue, which takes two tokens: "2M" or "MUERTOS: 2".
struct Count {
    Counted of;
    int value;

    void put_in(Clue& clue) const { (of == Counted::heridos ? clue.heridos : clue.muertos) = value; }
};

std::optional<int> small_number(const Token& token) {
    if (token.is_one_digit()) return token.value[0] - '0';
    if (token.value == "UN") return 1;
    constexpr std::array words{"CERO", "UNO", "DOS", "TRES", "CUATRO", "CINCO", "SEIS"};
    const auto* word = std::ranges::find(words, token.value);
    return word == words.end() ? std::nullopt : std::optional<int>(word - words.begin());
}

std::optional<Count> count_at(Tokens rest) {
    if (rest.size() < 2) return std::nullopt;
    if (const auto value = small_number(rest[0]);
        value && counted_by(rest[1]) != Counted::nothing && rest[1].follows(" -")) {
        // In "JUGADA 3 HERIDOS: 1", the count is the number after the colon.
        const bool claimed = !rest[1].gap.empty() && rest.size() > 2 && rest[2].is_one_digit() &&
                             rest[2].follows(" :=>") && !rest[2].follows(" ");
        if (!claimed) return Count{counted_by(rest[1]), *value};
    }
    if (counted_by(rest[0]) != Counted::nothing && rest[1].is_one_digit() && rest[1].follows(" :=.->")) {
        return Count{counted_by(rest[0]), rest[1].value[0] - '0'};
    }
    return std::nullopt;
}

/// The clue that `rest` starts with, and its tokens: "1H 2M", "2H", "1 HERIDO Y 2 MUERTOS", "M: 2  H: 1".
std::optional<std::pair<Clue, Tokens>> clue_at(Tokens rest, const std::optional<Clue>& truth) {
    constexpr std::size_t most_words_between_halves = 4;
    const std::optional<Count> first = count_at(rest);
    if (!first) return std::nullopt;
    Clue half;
    first->put_in(half);
    std::size_t next = 2;
    while (next < std::min(rest.size(), 2 + most_words_between_halves) && !rest[next].is_number() &&
           !count_at(rest.subspan(next))) {
        ++next;
    }
    const std::optional<Count> other = count_at(rest.subspan(next));
    if (!other || other->of == first->of) return {{half, rest.first(2)}};
    Clue whole = half;
    other->put_in(whole);
    // With a sentence between them, "5M" and "2H" need not belong together.
    if (next > 2 && rest[2].value != "Y" && whole != truth) {
        Clue other_half;
        other->put_in(other_half);
        const bool abbreviated = rest[0].value.size() == 1 && rest[1].value.size() == 1;
        if (count_at(rest.subspan(next + 2)) || (abbreviated && (half == truth || other_half == truth))) {
            return {{half, rest.first(2)}};
        }
    }
    return {{whole, rest.first(next + 2)}};
}

std::optional<Found<Clue>> take_clue(Tokens& rest, const std::optional<Clue>& truth) {
    auto clue = clue_at(rest, truth);
    if (!clue) return std::nullopt;
    // "3 HERIDOS 1 MUERTOS 2" reads two ways, with a move's number at either end.
    if (clue->first != truth && rest[0].is_number() && !rest[1].gap.empty()) {
        const auto later = clue_at(rest.subspan(1), truth);
        if (later && later->second.size() > 2 && later->first == truth) clue = later;
    }
    const Tokens taken = clue->second;
    rest = Tokens(taken.end(), rest.end());
    return Found<Clue>{clue->first, taken.front().begin, taken.back().end};
}

/// How many single digits `rest` starts with, evenly set apart: "1 2 3 4 5", "[1][2][3][4][5]".
std::size_t spaced_digits(Tokens rest) {
    std::size_t singles = 0;
    while (singles < rest.size() && rest[singles].is_one_digit() &&
           (singles == 0 || rest[singles].gap == rest[1].gap)) {
        ++singles;
    }
    return singles > 1 && count_at(rest.subspan(singles - 1)) ? singles - 1 : singles;
}

/// Takes the number that `rest` starts with. Enough digits for a code are one number even if they are set apart.
Found<std::string> take_number(Tokens& rest, std::size_t length) {
    const std::size_t singles = spaced_digits(rest);
    const std::size_t taken = singles >= length ? singles : 1;
    Found<std::string> number{.begin = rest[0].begin, .end = rest[taken - 1].end};
    for (const Token& token : rest.first(taken)) number.value += token.value;
    rest = rest.subspan(taken);
    return number;
}

bool names_a_quantity(const Token& word) {
    return word.is_any_of({"POSIBILIDADES", "POSIBLES", "COMBINACIONES", "CANDIDATOS", "SOLUCIONES", "PUNTOS", "SEG",
                           "SEGUNDOS", "POINTS", "LEFT"});
}

/// Whether the number at that place counts something, or is an example: "QUEDAN 13746", "123.45678", "EJ. 12345".
bool is_an_aside(Tokens tokens, std::size_t at) {
    if (at > 0 && !tokens[at].starts_line()) {
        const Token& before = tokens[at - 1];
        if (before.is_number() && before.value.size() > 1 && tokens[at].gap == ".") return true;
        if (before.is_any_of({"QUEDAN", "TIEMPO", "PUNTUACION", "RECORD", "EJ", "EJEMPLO", "TIME", "SCORE"}))
            return true;
        const bool has_its_number =
            at > 1 && tokens[at - 2].is_number() && before.follows(" ") && tokens[at].follows(" ");
        if (names_a_quantity(before) && !has_its_number) return true;
    }
    const Tokens after = tokens.subspan(at + 1);
    if (after.empty() || !after[0].follows(" ") || !names_a_quantity(after[0])) return false;
    return after.size() == 1 || !after[1].is_number() || after[1].starts_line();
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
    std::vector<Found<std::string>> numbers;   ///< Those that are part of neither.
    std::vector<Found<std::string>> asides;    ///< Numbers that the words around them explain.
    std::optional<Found<Clue>> said_in_words;  ///< The true clue, if a word such as "ACERTASTE" gives it.
};

bool says(const Token& word, const Clue& clue, std::size_t length) {
    if (clue == Clue{}) return word.is_any_of({"NADA", "NINGUNO", "NINGUNA"});
    const auto begins_it = [&word](const char* stem) { return word.value.starts_with(stem); };
    return std::cmp_equal(clue.muertos, length) &&
           std::ranges::any_of(std::array{"ACERT", "ACIERT", "ADIVIN", "GANA", "CORRECT", "EXACT", "ENHORABUENA",
                                          "FELICI", "BRAVO", "CONGRAT", "WIN", "WON"},
                               begins_it);
}

/// Whether `rest` starts with that clue in its short form, run into a word: "2HMI JUGADA".
bool runs_into_a_word(Tokens rest, const Clue& clue) {
    if (rest.size() < 2 || !rest[1].gap.empty()) return false;
    const std::array apart{rest[0], initial_of(rest[1])};
    const auto read = clue_at(apart, clue);
    return read && read->first == clue;
}

/// Words that read two ways are read as `truth`, if that is one of them.
Sightings sightings_in(std::string_view text, std::size_t length, const std::optional<Clue>& truth = {}) {
    const std::vector<Token> tokens = tokens_of(text);
    Sightings seen;
    for (Tokens rest = tokens; !rest.empty();) {
        if (take_phrase(rest, "SECUENCIAGENERADA")) {
            if (!rest.empty() && rest[0].is_number()) seen.secret = take_number(rest, length);
        } else if (const auto clue = take_clue(rest, truth)) {
            seen.clues.push_back(*clue);
        } else if (rest[0].is_number() && spaced_digits(rest) != length + 1) {  // One too many is the move's number.
            if (truth && runs_into_a_word(rest, *truth)) seen.said_in_words = {*truth, rest[0].begin, rest[0].end};
            auto& kind = is_an_aside(tokens, tokens.size() - rest.size()) ? seen.asides : seen.numbers;
            kind.push_back(take_number(rest, length));
        } else {
            if (truth && says(rest[0], *truth, length)) seen.said_in_words = {*truth, rest[0].begin, rest[0].end};
            rest = rest.subspan(1);
        }
    }
    return seen;
}

Clue swapped(const Clue& clue) {
    return {.heridos = clue.muertos, .muertos = clue.heridos};
}

/// Clues whose H and M were printed earlier, as headings, are two digits in a row. Their order is open until a page
/// shows the truth in just one of the two, and holds from then on. A lone 0 is the magazine's notation for no digit
/// right.
std::vector<Found<Clue>> bare_clues(const Sightings& seen, std::string_view text, const Clue& truth, int length,
                                    std::optional<bool>& muertos_first) {
    std::vector<Found<Clue>> clues;
    for (std::size_t at = 1; at < seen.numbers.size(); ++at) {
        const auto &left = seen.numbers[at - 1], &right = seen.numbers[at];
        if (left.value.size() > 1 || right.value.size() > 1) continue;
        const Clue clue{.heridos = left.value[0] - '0', .muertos = right.value[0] - '0'};
        if (clue.heridos + clue.muertos > length || !tokens_of(text.substr(left.end, right.begin - left.end)).empty()) {
            continue;
        }
        clues.push_back({clue, left.begin, right.end});
    }
    const auto shows = [&clues](const Clue& clue) { return std::ranges::count(clues, clue, &Found<Clue>::value) > 0; };
    if (!muertos_first && shows(truth) != shows(swapped(truth))) muertos_first = !shows(truth);
    for (Found<Clue>& clue : clues) {
        if (muertos_first.value_or(swapped(clue.value) == truth)) clue.value = swapped(clue.value);
    }
    const auto zero = std::ranges::find(seen.numbers, "0", &Found<std::string>::value);
    if (zero != seen.numbers.end() && (clues.empty() || truth == Clue{})) return {{{}, zero->begin, zero->end}};
    return clues;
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
    if (seen.clues.empty()) return seen.said_in_words;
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
    return fresh.empty() ? seen.said_in_words.value_or(clues.back()) : fresh.front();
}

/// How much a valid code on the page looks like this move's guess, from least to most.
enum class Claim {
    none,
    guessed_before,
    an_aside,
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

void History::add(const Prompt& prompt) {
    if (prompt.clue) clues.push_back(*prompt.clue);
    if (prompt.guess) other_guesses.push_back(*prompt.guess);
}

Reading read_move(std::string_view text, const Variant& variant, const History& history, bool clue_due) {
    const auto truth = clue_due ? std::optional(history.due_clue()) : std::nullopt;
    Sightings seen = sightings_in(text, variant.length(), truth);
    Reading reading{.muertos_first = history.muertos_first};
    if (truth && seen.clues.empty() && !seen.said_in_words)
        seen.clues = bare_clues(seen, text, *truth, variant.length(), reading.muertos_first);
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
    for (const auto& number : seen.asides) {
        if (best > Claim::an_aside || !variant.flaw_in(number.value).empty()) continue;
        if (claim_of(number, seen, history, clue_end) < Claim::new_but_spaced) continue;
        best = Claim::an_aside;
        reading.guess = {*Code::parse(number.value), number.begin, number.end};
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
