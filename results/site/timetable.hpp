#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "results/store.hpp"

namespace arbitro {

using Moment = std::chrono::sys_seconds;

/// When and where something is played. Either may be unknown.
struct Appointment {
    std::optional<Moment> start;
    std::string place;
};

/// The [calendar] of a tournament file. It informs the public; the referee plays when it is told to.
struct Timetable {
    static constexpr std::string_view note_name = "calendar";

    std::string place;
    std::optional<std::chrono::seconds> phase_interval;
    std::optional<std::chrono::seconds> match_interval;
    std::chrono::seconds duration = std::chrono::hours(1);  ///< Of a phase.
    std::map<int, Appointment> phases;                      ///< The first phase's start is always here.
    std::map<MatchId, Appointment> matches;

    /// A phase with no start of its own comes one interval after the phase before it.
    Appointment of_phase(int number) const;
    /// Nothing for a match that just goes with its phase.
    std::optional<Appointment> of_match(MatchId id) const;

    /// As the store keeps it.
    std::string note() const;
    static std::optional<Timetable> stored_in(const Store& store);
};

}  // namespace arbitro
