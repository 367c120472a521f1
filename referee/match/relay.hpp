#pragma once

#include <array>
#include <functional>

#include "protocol/rules.hpp"
#include "referee/seats/seat.hpp"

namespace arbitro {

/// Called after each guess with the game so far, secrets included.
using MoveObserver = std::function<void(const GameRecord&)>;

/// Carries one game's moves between two seats, [starter, second], checking every clue on the way.
GameRecord relay_game(const Rules& rules, GameSlot slot, const std::array<Seat*, 2>& seats,
                      const std::array<std::uint64_t, 2>& seeds, const MoveObserver& on_move = {});

/// Starts a program as far as its question, and no further.
std::optional<Fault> try_opening(Seat& seat, std::uint64_t seed);

}  // namespace arbitro
