#pragma once

#include "bots/spectrum/link/tape_link.hpp"
#include "referee/seats/make_seat.hpp"

namespace arbitro {

/// Before play: throws InputError if this tape cannot be operated here, through no fault of its own.
void check_tape(const Tape& tape);

/// Plays a few games under the tape's clue_style, and under others if that one does badly.
StyleFinding try_clue_styles(const SeatSettings& settings, std::uint64_t seed);

std::unique_ptr<Seat> make_tape_seat(const SeatSettings& settings);

}  // namespace arbitro
