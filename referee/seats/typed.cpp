#include "referee/seats/typed.hpp"

#include <array>
#include <cctype>
#include <utility>

#include "protocol/text.hpp"

namespace arbitro {
namespace {

constexpr Phrase codes_without_repeats{"{} different digits from {} to {}", "{} cifras distintas del {} al {}"};
constexpr Phrase codes_with_repeats{"{} digits from {} to {}, repeats allowed",
                                    "{} cifras del {} al {}, que pueden repetirse"};
constexpr Phrase letters_without_repeats{"{} different letters from {} to {}", "{} letras distintas de la {} a la {}"};
constexpr Phrase letters_with_repeats{"{} letters from {} to {}, repeats allowed",
                                      "{} letras de la {} a la {}, que pueden repetirse"};
constexpr Phrase not_letters{"it is not all letters", "no son solo letras"};
constexpr Phrase not_digits{"it is not all digits", "no son solo cifras"};
constexpr Phrase too_short{"it is too short", "le faltan cifras"};
constexpr Phrase too_long{"it is too long", "le sobran cifras"};
constexpr Phrase digit_not_in_play{"{} is not in play", "el {} no está en juego"};
constexpr Phrase repeats_digit{"it repeats {}", "repite el {}"};
constexpr Phrase repeats_some_digit{"it repeats a digit", "repite una cifra"};

}  // namespace

std::optional<Keyword> keyword_in(std::string_view line) {
    using enum Keyword;
    static constexpr auto spellings = std::to_array<std::pair<std::string_view, Keyword>>({
        {"hint", hint}, {"pista", hint}, {"undo", undo},       {"deshacer", undo},  {"help", help},   {"ayuda", help},
        {"?", help},    {"quit", quit},  {"exit", quit},       {"salir", quit},     {"crash", crash}, {"error", crash},
        {"none", none}, {"nada", none},  {"timeout", timeout}, {"tiempo", timeout}, {"yes", yes},     {"si", yes},
        {"sí", yes},    {"sÍ", yes},     {"no", no},           {"n", no},
    });
    std::string word(line);
    for (char& c : word) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    for (const auto& [spelling, keyword] : spellings) {
        if (word == spelling) return keyword;
    }
    return std::nullopt;
}

std::string without_blanks(std::string_view line) {
    std::string text(line);
    std::erase_if(text, [](char c) { return c == ' ' || c == '\t'; });
    return text;
}

std::string codes_of(const Variant& variant, Language language) {
    const std::array phrases{codes_without_repeats, codes_with_repeats, letters_without_repeats, letters_with_repeats};
    return language(phrases[(variant.has_letters() ? 2 : 0) + (variant.repeats() ? 1 : 0)], variant.length(),
                    variant.digits().front(), variant.digits().back());
}

std::string why_not_a_code(std::string_view given, const Variant& variant, Language language, bool discreet) {
    std::string typed(given);
    for (char& c : typed) c = upper_case(c);
    if (variant.flaw_in(typed).empty()) return {};
    if (!std::ranges::all_of(typed, variant.has_letters() ? is_letter : is_digit))
        return language(variant.has_letters() ? not_letters : not_digits);
    if (std::cmp_less(typed.size(), variant.length())) return language(too_short);
    if (std::cmp_greater(typed.size(), variant.length())) return language(too_long);
    if (const std::size_t at = typed.find_first_not_of(variant.digits()); at != std::string_view::npos) {
        return language(digit_not_in_play, typed[at]);
    }
    if (discreet) return language(repeats_some_digit);
    const auto repeated = [&](char digit) { return std::ranges::count(typed, digit) > 1; };
    return language(repeats_digit, *std::ranges::find_if(typed, repeated));
}

}  // namespace arbitro
