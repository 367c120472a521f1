#pragma once

#include "referee/seats/make_seat.hpp"

namespace arbitro {

/// A person who relays for a machine outside, at the observer's console. The operator keeps the clock, and
/// confirms every fault. At the end of input, or on `quit`, the seat throws MachineError: nobody is blamed.
std::unique_ptr<Seat> make_console_seat(const SeatSettings& settings);

}  // namespace arbitro
