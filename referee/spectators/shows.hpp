#pragma once

// The two things that fill a stage. Each puts up its first edition before it returns, or throws InputError; its
// threads then carry on until a stop is requested.

#include <thread>
#include <vector>

#include "protocol/units.hpp"
#include "referee/spectators/stage.hpp"

namespace arbitro {

using Crew = std::vector<std::jthread>;

/// Follows a tournament's folder, whether a referee is at work in it or not. It takes no lock that one could wait for.
Crew show_live(Stage& stage, const Path& folder);

/// Plays a finished tournament again, a match at a time and a move each `pace`.
Crew show_paced(Stage& stage, const Path& folder, Milliseconds pace);

}  // namespace arbitro
