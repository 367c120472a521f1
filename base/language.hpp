#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>

#include "protocol/errors.hpp"

namespace arbitro {

/// One text in both languages, as {fmt} formats. It does not compile unless both have as many fields.
struct Phrase {
    consteval Phrase(std::string_view in_english, std::string_view in_spanish)
        : english(in_english), spanish(in_spanish) {
        if (std::ranges::count(english, '{') != std::ranges::count(spanish, '{')) {
            throw std::logic_error("a translation lacks a field");
        }
    }

    std::string_view english;
    std::string_view spanish;
};

class Language {
public:
    /// "es", "es_MX.UTF-8" and the like are Spanish; any other name is English.
    explicit Language(std::string_view locale = "en");

    template <typename... Fields>
    std::string operator()(const Phrase& phrase, const Fields&... fields) const {
        return fmt::vformat(spanish_ ? phrase.spanish : phrase.english, fmt::make_format_args(fields...));
    }

    bool is_spanish() const { return spanish_; }

    /// "15,120" or "15.120"
    std::string count(long number) const;
    /// "7.50" or "7,50". Without `places`, as many as it needs.
    std::string decimal(double number, int places = -1) const;
    /// "1,204.5" or "1.204,5"
    std::string tenths(double number) const;

private:
    bool spanish_;
};

/// A slip that a player may make, so it can be told in Spanish too.
struct PhrasedError : InputError {
    template <typename... Fields>
    explicit PhrasedError(const Phrase& phrase, const Fields&... fields)
        : InputError(Language()(phrase, fields...)), in_spanish(Language("es")(phrase, fields...)) {}

    InputError in_spanish;
};

}  // namespace arbitro
