#pragma once

// What a person's line means, and how to tell them when it means nothing.

#include <optional>
#include <string>
#include <string_view>

#include "base/language.hpp"
#include "protocol/variant.hpp"

namespace arbitro {

enum class Keyword { hint, undo, help, quit, crash, timeout, none, yes, no };

/// In either language and any letter case.
std::optional<Keyword> keyword_in(std::string_view line);

/// Without the blanks that people put between digits.
std::string without_blanks(std::string_view line);

/// "5 different digits from 1 to 9"
std::string codes_of(const Variant& variant, Language language);

/// Why this is not a code, as a clause; empty if it is one. `discreet` gives away none of its digits.
std::string why_not_a_code(std::string_view given, const Variant& variant, Language language, bool discreet = false);

}  // namespace arbitro
