#pragma once

#include <array>
#include <string_view>

namespace arbitro {

/// What may follow "house:" in a BOT.
inline constexpr auto house_bot_names =
    std::to_array<std::string_view>({"consistent", "knuth", "parts", "entropy", "deep", "racer"});

}  // namespace arbitro
