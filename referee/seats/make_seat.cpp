#include "referee/seats/make_seat.hpp"

#include "referee/seats/console_seat.hpp"
#include "referee/seats/process_seat.hpp"
#include "referee/seats/tape_seat.hpp"

namespace arbitro {

std::unique_ptr<Seat> make_seat(const SeatSettings& settings) {
    require_board_for(settings.program, settings.rules.variant);
    if (settings.program.kind == Program::Kind::tape) {
        SeatSettings tape = settings;
        if (const std::optional<Milliseconds> least = tape.rules.tape_time) {
            tape.rules.start_time = std::max(tape.rules.start_limit(), *least);
            tape.rules.move_time = std::max(tape.rules.move_time, *least);
        }
        return make_tape_seat(tape);
    }
    if (settings.program.kind == Program::Kind::console) return make_console_seat(settings);
    return std::make_unique<ProcessSeat>(settings.launcher, settings.program, settings.rules, settings.log);
}

}  // namespace arbitro
