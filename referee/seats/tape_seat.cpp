#include "referee/seats/tape_seat.hpp"

#include "protocol/errors.hpp"

namespace arbitro {

void check_tape(const Tape& /*tape*/) {
    throw InputError("this arbitro cannot play tapes");
}

std::unique_ptr<Seat> make_tape_seat(const Seating& /*seating*/) {
    throw InputError("this arbitro cannot play tapes");
}

}  // namespace arbitro
