#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace arbitro {

/// A row of digits: a secret or a guess. Whether it is a valid one is for a Variant to say.
class Code {
public:
    static constexpr int max_length = 6;

    Code() = default;
    /// One to six bare digits, or nothing.
    static std::optional<Code> parse(std::string_view text);

    int length() const { return length_; }
    /// The digit at a place, 0 to 9.
    int operator[](int place) const { return digits_[place] - '0'; }
    void push_back(int digit) { digits_[length_++] = static_cast<char>('0' + digit); }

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

    /// Always in the shape "1H 0M".
    std::string text() const;

    friend auto operator<=>(const Clue&, const Clue&) = default;
};

/// The true clue for a guess. Both codes have one length.
Clue score(const Code& secret, const Code& guess);

}  // namespace arbitro
