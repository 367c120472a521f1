#include "protocol/text.hpp"

#include <array>

namespace arbitro {
namespace {

struct Character {
    char32_t point = 0;
    std::size_t size = 0;  ///< 0 if ill-formed.
};

Character first_character(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return {lead, 1};
    if (lead < 0xC2 || lead > 0xF4) return {};
    const std::size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (text.size() < size) return {};
    char32_t point = lead & (0x7FU >> size);
    for (std::size_t i = 1; i < size; ++i) {
        const auto next = static_cast<unsigned char>(text[i]);
        if ((next & 0xC0U) != 0x80) return {};
        point = point << 6U | (next & 0x3FU);
    }
    constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
    if (point < smallest[size] || point > 0x10FFFF || (point >= 0xD800 && point <= 0xDFFF)) return {};
    return {point, size};
}

bool steers_terminal(char32_t c) {
    return c < 0x20 || (c >= 0x7F && c <= 0x9F) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

/// Escapes `bytes` up to about `limit` of them, and leaves the rest in `bytes`.
std::string escape_some(std::string_view& bytes, std::size_t limit, std::string_view kept) {
    constexpr std::string_view hex = "0123456789abcdef";
    std::string out;
    for (std::size_t taken = 0; !bytes.empty() && taken < limit;) {
        const Character c = first_character(bytes);
        const std::string_view piece = bytes.substr(0, c.size == 0 ? 1 : c.size);
        if (c.size != 0 && (!steers_terminal(c.point) || kept.find(piece) != std::string_view::npos)) {
            out += piece;
        } else {
            for (const unsigned char byte : piece) out += {'\\', 'x', hex[byte >> 4U], hex[byte & 15U]};
        }
        bytes.remove_prefix(piece.size());
        taken += piece.size();
    }
    return out;
}

}  // namespace

std::string_view trim(std::string_view text) {
    const auto blank = [](char c) { return c == ' ' || c == '\t' || c == '\r'; };
    while (!text.empty() && blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && blank(text.back())) text.remove_suffix(1);
    return text;
}

std::size_t find_invalid_utf8(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t size = first_character(text.substr(at)).size;
        if (size == 0) return at;
        at += size;
    }
    return std::string_view::npos;
}

std::string printable(std::string_view bytes) {
    return escape_some(bytes, bytes.size(), "");
}

std::string printable_lines(std::string_view bytes) {
    return escape_some(bytes, bytes.size(), "\n\t");
}

std::string quote(std::string_view bytes, std::size_t limit) {
    const std::string shown = escape_some(bytes, limit, "");
    return '"' + shown + (bytes.empty() ? "\"" : "…\"");
}

}  // namespace arbitro
