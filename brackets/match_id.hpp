#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace arbitro {

struct MatchId {
    int phase = 0;  ///< From 1.
    int match = 0;  ///< From 1.

    /// "3.12"
    std::string text() const;
    static std::optional<MatchId> parse(std::string_view text);

    friend auto operator<=>(const MatchId&, const MatchId&) = default;
};

}  // namespace arbitro
