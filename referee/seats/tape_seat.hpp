#pragma once

#include "referee/seats/make_seat.hpp"

namespace arbitro {

/// Before play: throws InputError if this tape cannot be operated here, through no fault of its own.
void check_tape(const Tape& tape);

std::unique_ptr<Seat> make_tape_seat(const SeatSettings& settings);

}  // namespace arbitro
