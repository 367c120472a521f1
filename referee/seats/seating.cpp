#include "referee/seats/seating.hpp"

#include "referee/seats/console_seat.hpp"
#include "referee/seats/process_seat.hpp"
#include "referee/seats/tape_seat.hpp"

namespace arbitro {

std::unique_ptr<Seat> make_seat(const Seating& seating) {
    if (seating.program.kind == Program::Kind::tape) return make_tape_seat(seating);
    if (seating.program.kind == Program::Kind::console) return make_console_seat(seating);
    return std::make_unique<ProcessSeat>(seating.launcher, seating.program, seating.rules, seating.log);
}

}  // namespace arbitro
