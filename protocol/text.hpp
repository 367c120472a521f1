#pragma once

#include <string>
#include <string_view>

namespace arbitro {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

constexpr char upper_case(char c) {
    return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}

constexpr bool is_letter(char c) {
    return upper_case(c) >= 'A' && upper_case(c) <= 'Z';
}

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/// Without the spaces, tabs and carriage returns at either end.
std::string_view trim(std::string_view text);

/// The offset of the first byte that is not well-formed UTF-8, or npos.
std::size_t find_invalid_utf8(std::string_view text);

/// Any bytes as one line of valid UTF-8 that is safe on a terminal: control characters, those that reorder text
/// and ill-formed bytes become escapes such as \x1b.
std::string printable(std::string_view bytes);

/// As printable(), but it keeps line breaks and tabs.
std::string printable_lines(std::string_view bytes);

/// printable() in double quotes, cut short with "…" after about `limit` bytes.
std::string quote(std::string_view bytes, std::size_t limit = 120);

}  // namespace arbitro
