#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/text.hpp"

namespace arbitro::zx {

/// Something in a text, from `begin` up to `end`.
template <typename Value>
struct Found {
    Value value;
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// A run of digits or of letters, the latter in capitals.
struct Token : Found<std::string> {
    std::string_view gap;  ///< What stands between it and the token before.

    bool is_number() const { return is_digit(value[0]); }
    bool is_one_digit() const { return is_number() && value.size() == 1; }
    bool follows(std::string_view allowed) const { return gap.find_first_not_of(allowed) == std::string_view::npos; }
    bool starts_line() const { return gap.find('\n') != std::string_view::npos; }
    bool is_any_of(std::initializer_list<std::string_view> words) const { return std::ranges::count(words, value) > 0; }
};

using Tokens = std::span<const Token>;

enum class Counted { nothing, heridos, muertos };

/// Which count a word stands for: "H", "MUERTOS".
Counted counted_by(const Token& word);
Token initial_of(Token word);
/// They refer to the text.
std::vector<Token> tokens_of(std::string_view text);

}  // namespace arbitro::zx
