#pragma once

#include <memory>

#include "brackets/match/rules.hpp"
#include "referee/process/launcher.hpp"
#include "referee/process/log.hpp"
#include "referee/seats/program.hpp"
#include "referee/seats/seat.hpp"

namespace arbitro {

/// What any kind of seat is made from. The launcher must outlive the seat.
struct SeatSettings {
    Launcher& launcher;
    const Program& program;
    Rules rules;
    std::string name;  ///< The entrant's.
    std::shared_ptr<Log> log = Log::open();
};

/// The seat that suits the kind of program.
std::unique_ptr<Seat> make_seat(const SeatSettings& settings);

}  // namespace arbitro
