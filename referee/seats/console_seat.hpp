#pragma once

#include "referee/seats/seating.hpp"

namespace arbitro {

/// A person who relays for a machine outside, on standard input and standard error. The operator keeps the clock, and
/// confirms every fault. At the end of input, or on `quit`, the seat throws MachineError: nobody is blamed.
std::unique_ptr<Seat> make_console_seat(const Seating& seating);

}  // namespace arbitro
