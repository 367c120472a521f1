#pragma once

#include <optional>
#include <string>

#include "results/game_lines.hpp"

namespace arbitro {

/// Why no referee that keeps these rules could have recorded this game; nothing if one could.
std::optional<std::string> flaw_in_game(const GameLine& line, const Rules& rules);

/// A side has neither a secret nor a fault, as when its opponent has been given up on.
bool is_unplayed(const GameRecord& game);

}  // namespace arbitro
