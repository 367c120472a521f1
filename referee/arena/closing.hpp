#pragma once

// The closing exam: an ordinary tournament in the arena's folder, whose order becomes the ladder.

#include "referee/arena/arena.hpp"
#include "referee/arena/ladder.hpp"
#include "referee/tournament/tournament_file.hpp"

namespace arbitro::arena {

inline constexpr std::string_view closing_folder = "closing";

/// A tournament of these bots, by the arena's rules.
TournamentSpec tournament_of(Arena& arena, FormatKind format, const std::vector<Rung>& rungs, const Context& context);

/// For a command: plays the closing exam, or waits for whoever does. False if the arena is not closed. Throws
/// InputError if versions that were sent in time are still to be tested.
bool await_closing_exam(Arena& arena, const Context& context);
/// For the host: plays it whenever it is due, until it is stopped.
[[noreturn]] void attend_to_closing(Arena& arena, int jobs, const Context& context);

}  // namespace arbitro::arena
