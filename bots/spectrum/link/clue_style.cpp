#include "bots/spectrum/link/clue_style.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include "bots/spectrum/link/tape_link.hpp"
#include "protocol/errors.hpp"
#include "protocol/text.hpp"

namespace arbitro {
namespace {

struct NamedStyle {
    std::string_view name;
    std::string_view pattern;
    bool omits_zero = false;

    ClueStyle style() const { return {std::string(pattern), omits_zero}; }
};

constexpr auto style_names = std::to_array<NamedStyle>({{"full", "{h}H {m}M"},
                                                        {"short", "{h}H {m}M", true},
                                                        {"h-then-m", "{h}\n{m}"},
                                                        {"m-then-h", "{m}\n{h}"},
                                                        {"hm", "{h}{m}"},
                                                        {"mh", "{m}{h}"}});
constexpr std::size_t max_pattern_size = 32;

/// The pattern must have both counts.
std::string filled_in(std::string pattern, Clue clue) {
    pattern.replace(pattern.find("{h}"), 3, std::to_string(clue.heridos));
    return pattern.replace(pattern.find("{m}"), 3, std::to_string(clue.muertos));
}

}  // namespace

std::string ClueStyle::value() const {
    const auto* named = std::ranges::find(style_names, *this, &NamedStyle::style);
    return named != style_names.end() ? std::string(named->name) : pattern;
}

ClueStyle clue_style_named(std::string_view value) {
    if (value.empty()) return {};
    std::string known;
    for (const NamedStyle& named : style_names) {
        if (value == named.name) return named.style();
        known += quote(named.name) + ", ";
    }
    const std::string given = "clue_style is " + quote(value);
    const auto has_once = [value](std::string_view count) {
        return value.find(count) != std::string_view::npos && value.find(count) == value.rfind(count);
    };
    if (!has_once("{h}") || !has_once("{m}")) {
        throw InputError(given + "; it must be one of " + known +
                         R"(or a template with {h} and {m} once each, such as "{h}H{m}M")");
    }
    if (value.size() > max_pattern_size) {
        throw InputError(given + "; a template has " + std::to_string(max_pattern_size) + " characters at most");
    }
    require_typeable(filled_in(std::string(value), {}), given);
    return {std::string(value)};
}

std::vector<ClueStyle> named_clue_styles() {
    std::vector<ClueStyle> styles(style_names.size());
    std::ranges::transform(style_names, styles.begin(), &NamedStyle::style);
    return styles;
}

std::vector<std::string> clue_entries(Clue clue, const ClueStyle& style) {
    if (style.omits_zero && clue == Clue{}) return {"0"};
    if (style.omits_zero && clue.muertos == 0) return {std::to_string(clue.heridos) + "H"};
    if (style.omits_zero && clue.heridos == 0) return {std::to_string(clue.muertos) + "M"};
    std::vector<std::string> entries;
    std::istringstream lines(filled_in(style.pattern, clue));
    for (std::string line; std::getline(lines, line);) {
        if (!line.empty()) entries.push_back(line);
    }
    return entries;
}

}  // namespace arbitro
