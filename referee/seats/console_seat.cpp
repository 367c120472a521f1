#include "referee/seats/console_seat.hpp"

#include "protocol/errors.hpp"

namespace arbitro {

std::unique_ptr<Seat> make_console_seat(const Seating& /*seating*/) {
    throw InputError("this arbitro has no console entrant");
}

}  // namespace arbitro
