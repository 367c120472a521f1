#include "referee/seats/make_seat.hpp"

#include "referee/seats/console_seat.hpp"
#include "referee/seats/process_seat.hpp"
#include "referee/seats/tape_seat.hpp"

namespace arbitro {

std::unique_ptr<Seat> make_seat(const SeatSettings& settings) {
    if (settings.program.kind == Program::Kind::tape) return make_tape_seat(settings);
    if (settings.program.kind == Program::Kind::console) return make_console_seat(settings);
    return std::make_unique<ProcessSeat>(settings.launcher, settings.program, settings.rules, settings.log);
}

}  // namespace arbitro
