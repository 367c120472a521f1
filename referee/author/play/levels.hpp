#pragma once

#include <memory>

#include "bots/solver/space.hpp"
#include "referee/seats/seat.hpp"

namespace arbitro::play {

/// That of house:deep.
inline constexpr int top_level = 5;

/// The computer at a lower level, from 1. It guesses at random among the codes that fit the clues that it has heeded,
/// and the lower the level, the fewer it heeds. It refers to the space.
std::unique_ptr<Seat> seat_at_level(const solver::Space& space, int level);

}  // namespace arbitro::play
