#include "referee/play/language.hpp"

#include <cmath>
#include <cstdlib>

namespace arbitro::play {
namespace {

std::string_view locale_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

}  // namespace

Language::Language(std::string_view locale) : spanish_(locale.substr(0, locale.find_first_of("_-.@:")) == "es") {}

Language Language::of_locale() {
    for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
        const std::string_view locale = locale_variable(name);
        if (locale.empty()) continue;
        const std::string_view preferred = locale_variable("LANGUAGE");
        return Language(preferred.empty() || locale == "C" || locale == "POSIX" ? locale : preferred);
    }
    return Language();
}

std::string Language::count(long number) const {
    std::string text = std::to_string(number);
    for (std::size_t at = text.size(); at > 3;) text.insert(at -= 3, 1, spanish_ ? '.' : ',');
    return text;
}

std::string Language::tenths(double number) const {
    const long all = std::lround(number * 10);
    return count(all / 10) + (spanish_ ? ',' : '.') + std::to_string(all % 10);
}

}  // namespace arbitro::play
