#include "results/site/timetable.hpp"

#include <nlohmann/json.hpp>

#include "results/json.hpp"

namespace arbitro {
namespace {

using std::chrono::seconds;

/// A calendar file has four digits for the year.
std::optional<Moment> if_writable(Moment moment) {
    constexpr std::chrono::sys_days end{std::chrono::year(9998) / 1 / 1};
    return moment < end ? std::optional(moment) : std::nullopt;
}

Json seconds_json(std::optional<seconds> time) {
    return time ? Json(time->count()) : Json();
}

std::optional<seconds> seconds_from(const Json& json) {
    return json.is_null() ? std::nullopt : std::optional(seconds(json.get<std::int64_t>()));
}

Json appointment_json(MatchId id, const Appointment& appointment) {
    return {{"phase", id.phase},
            {"match", id.match},
            {"start", appointment.start ? seconds_json(appointment.start->time_since_epoch()) : Json()},
            {"place", appointment.place}};
}

}  // namespace

Appointment Timetable::of_phase(int number) const {
    Appointment found{.place = place};
    for (const auto& [listed, appointment] : phases) {
        if (listed > number) break;
        if (listed == number && !appointment.place.empty()) found.place = appointment.place;
        if (!appointment.start || (listed < number && !phase_interval)) continue;
        found.start = if_writable(*appointment.start + (number - listed) * phase_interval.value_or(seconds(0)));
    }
    return found;
}

std::optional<Appointment> Timetable::of_match(MatchId id) const {
    const auto own = matches.find(id);
    if (own == matches.end() && !match_interval) return std::nullopt;
    Appointment found = of_phase(id.phase);
    if (found.start && match_interval) found.start = if_writable(*found.start + (id.match - 1) * *match_interval);
    if (own != matches.end() && own->second.start) found.start = own->second.start;
    if (own != matches.end() && !own->second.place.empty()) found.place = own->second.place;
    return found;
}

std::string Timetable::note() const {
    Json appointments = Json::array();
    for (const auto& [number, appointment] : phases) appointments.push_back(appointment_json({number, 0}, appointment));
    for (const auto& [id, appointment] : matches) appointments.push_back(appointment_json(id, appointment));
    return dump({{"place", place},
                 {"phase_interval", seconds_json(phase_interval)},
                 {"match_interval", seconds_json(match_interval)},
                 {"duration", duration.count()},
                 {"appointments", appointments}});
}

std::optional<Timetable> Timetable::stored_in(const Store& store) try {
    const std::string text = store.note(note_name).value_or("");
    if (text.empty()) return std::nullopt;
    const Json json = parse_json(text);
    Timetable timetable{.place = json.at("place"),
                        .phase_interval = seconds_from(json.at("phase_interval")),
                        .match_interval = seconds_from(json.at("match_interval")),
                        .duration = seconds(json.at("duration").get<std::int64_t>())};
    for (const Json& row : json.at("appointments")) {
        const MatchId id{row.at("phase"), row.at("match")};
        Appointment& appointment = id.match == 0 ? timetable.phases[id.phase] : timetable.matches[id];
        appointment.place = row.at("place");
        if (const auto start = seconds_from(row.at("start"))) appointment.start = Moment(*start);
    }
    return timetable;
} catch (const Json::exception& error) {
    store.fail_as_damaged(error.what());
}

}  // namespace arbitro
