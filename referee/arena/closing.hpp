#pragma once

// The closing exam: an ordinary tournament in the arena's folder, whose order becomes the ladder.

#include "referee/arena/arena.hpp"
#include "referee/arena/ladder.hpp"
#include "referee/tournament/tournament_file.hpp"

namespace arbitro::arena {

inline constexpr std::string_view closing_folder = "closing";

/// While it is open, no process begins the closing exam. An upload takes it before it looks whether the arena is open.
Fd hold_back_closing(const Arena& arena);

/// The ladder's first rungs that can play, up to `most`. One sits out only if it has been examined again, did not build
/// then, and does not now.
std::vector<Rung> fit_to_play(Arena& arena, const std::vector<Rung>& rungs, std::size_t most, const Context& context);

/// A tournament of these bots, by the arena's rules.
TournamentSpec tournament_of(Arena& arena, FormatKind format, const std::vector<Rung>& rungs, const Context& context);

/// For a command: plays the closing exam, or waits for whoever does. False if the arena is not closed. Throws
/// InputError if versions that were sent in time are still to be tested.
bool await_closing_exam(Arena& arena, const Context& context);
/// For the host: plays it whenever it is due, until it is stopped.
[[noreturn]] void attend_to_closing(Arena& arena, int jobs, const Context& context);

}  // namespace arbitro::arena
