#pragma once

#include <memory>

#include "protocol/rules.hpp"
#include "referee/seats/launcher.hpp"
#include "referee/seats/log.hpp"
#include "referee/seats/program.hpp"
#include "referee/seats/seat.hpp"

namespace arbitro {

/// What any kind of seat is made from. The launcher must outlive the seat.
struct Seating {
    Launcher& launcher;
    const Program& program;
    const Rules& rules;
    std::string name;  ///< The entrant's.
    std::shared_ptr<Log> log = Log::open();
};

/// The seat that suits the kind of program.
std::unique_ptr<Seat> make_seat(const Seating& seating);

}  // namespace arbitro
