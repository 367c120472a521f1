#include "base/language.hpp"

#include <cmath>

namespace arbitro {

Language::Language(std::string_view locale) : spanish_(locale.substr(0, locale.find_first_of("_-.@:")) == "es") {}

std::string Language::count(long number) const {
    std::string text = std::to_string(number);
    for (std::size_t at = text.size(); at > 3;) text.insert(at -= 3, 1, spanish_ ? '.' : ',');
    return text;
}

std::string Language::decimal(double number, int places) const {
    std::string text = places < 0 ? fmt::format("{}", number) : fmt::format("{:.{}f}", number, places);
    if (spanish_) std::ranges::replace(text, '.', ',');
    return text;
}

std::string Language::tenths(double number) const {
    const long all = std::lround(number * 10);
    return count(all / 10) + (spanish_ ? ',' : '.') + std::to_string(all % 10);
}

}  // namespace arbitro
