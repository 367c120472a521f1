#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace arbitro {

/// A row of digits or of capital letters: a secret or a guess. Whether it is a valid one is for a Variant to say.
class Code {
public:
    static constexpr int max_length = 12;

    Code() = default;
    /// One to twelve bare digits, or three to twelve letters in any case; or nothing.
    static std::optional<Code> parse(std::string_view text);

    /// A digit's own value, and 0 to 25 for A to Z.
    static constexpr int value_of(char symbol) { return symbol - (symbol >= 'A' ? 'A' : '0'); }

    int length() const { return length_; }
    /// The value at a place.
    int operator[](int place) const { return value_of(digits_[place]); }
    void append(char symbol) { digits_[length_++] = symbol; }
    void push_back(int digit) { append(static_cast<char>('0' + digit)); }

    std::string_view view() const { return {digits_.data(), length_}; }
    std::string text() const { return std::string(view()); }

    friend auto operator<=>(const Code&, const Code&) = default;

private:
    std::array<char, max_length> digits_{};
    std::uint8_t length_ = 0;
};

struct Clue {
    int heridos = 0;  ///< H: right digit, wrong place.
    int muertos = 0;  ///< M: right digit, right place.

    /// Always in the shape "1H 0M", or "10H 2M".
    std::string text() const;

    friend auto operator<=>(const Clue&, const Clue&) = default;
};

/// The true clue for a guess. Both codes are of one variant.
Clue score(const Code& secret, const Code& guess);

}  // namespace arbitro
