#pragma once

// The bots' logs in a tournament's folder.

#include <optional>
#include <string>

#include "results/store.hpp"

namespace arbitro {

/// "logs/3.12-1.log" for a match's first player; a later range of the match adds its first game: "3.12-1.game41.log".
Path log_file(UnitId id, int player);

/// The line that stands before what a bot wrote in any game but the first.
std::string log_heading(int game);

/// A log in a tournament's folder. Empty if there is none: logs may be cleared away.
std::string read_log(const Path& folder, const Path& file);
/// A player's log of a unit, or the part of it that was written during one game.
std::string read_log(const Path& folder, UnitId unit, int player, std::optional<int> game);

}  // namespace arbitro
