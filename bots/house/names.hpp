#pragma once

#include <array>
#include <string_view>

namespace arbitro {

/// What may follow "house:" in a BOT.
inline constexpr auto house_bot_names =
    std::to_array<std::string_view>({"consistent", "knuth", "parts", "entropy", "deep", "racer"});

/// The others need a small one.
constexpr bool plays_every_board(std::string_view name) {
    return name == "consistent" || name == "deep";
}

}  // namespace arbitro
