#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/code.hpp"

namespace arbitro {

/// How a program wants a clue typed.
struct ClueStyle {
    std::string pattern = "{h}H {m}M";  ///< A line break parts two entries.
    bool omits_zero = false;

    /// As the entrant key spells it: a name if it has one, or else its pattern.
    std::string value() const;
    bool muertos_first() const { return pattern.find("{m}") < pattern.find("{h}"); }

    friend bool operator==(const ClueStyle&, const ClueStyle&) = default;
};

/// The value of the entrant key `clue_style`, a name or a template; empty is the default. Throws InputError.
ClueStyle clue_style_named(std::string_view value);
/// Every style that has a name.
std::vector<ClueStyle> named_clue_styles();
/// What to type for a clue, entry by entry.
std::vector<std::string> clue_entries(Clue clue, const ClueStyle& style);

}  // namespace arbitro
