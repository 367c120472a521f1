#pragma once

#include "referee/seats/seating.hpp"

namespace arbitro {

std::unique_ptr<Seat> make_console_seat(const Seating& seating);

}  // namespace arbitro
