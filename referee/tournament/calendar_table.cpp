#include "referee/tournament/calendar_table.hpp"

#include "results/site/timetable.hpp"

namespace arbitro {
namespace {

constexpr std::size_t max_place_bytes = 500;
constexpr int max_listed_phase = 10'000;

std::chrono::seconds parse_calendar_span(std::string_view text) {
    const Milliseconds time = parse_duration(text);
    if (time.count() % 1000 != 0) throw InputError("a calendar counts whole seconds; try \"10m\", \"2h\" or \"7d\"");
    return std::chrono::duration_cast<std::chrono::seconds>(time);
}

Appointment read_appointment(const TomlTable& table) {
    using std::chrono::sys_days, std::chrono::year;
    Appointment appointment{table.moment("start"), table.text("place").value_or("")};
    if (appointment.start &&
        (*appointment.start < sys_days(year(1970) / 1 / 1) || *appointment.start >= sys_days(year(3000) / 1 / 1))) {
        table.fail("start", "the year must be from 1970 to 2999");
    }
    if (appointment.place.size() > max_place_bytes) {
        table.fail("place", "a place is at most " + std::to_string(max_place_bytes) + " bytes");
    }
    return appointment;
}

void read_listed_phases(const TomlTable& calendar, Timetable& timetable) {
    for (const TomlTable& phase : calendar.tables("phase")) {
        phase.allow_only({"number", "start", "place"});
        const std::optional<std::int64_t> number = phase.number("number", 1, max_listed_phase);
        if (!number) phase.fail("number", "say which phase this is, such as number = 2");
        if (!timetable.phases.emplace(*number, read_appointment(phase)).second) {
            phase.fail("number", "phase " + std::to_string(*number) + " is listed twice");
        }
    }
}

void read_listed_matches(const TomlTable& calendar, Timetable& timetable) {
    for (const TomlTable& match : calendar.tables("match")) {
        match.allow_only({"id", "start", "place"});
        const std::optional<MatchId> id = MatchId::parse(match.text("id").value_or(""));
        if (!id || id->phase < 1 || id->match < 1) match.fail("id", "say which match this is, such as id = \"1.3\"");
        if (!timetable.matches.emplace(*id, read_appointment(match)).second) {
            match.fail("id", "match " + id->text() + " is listed twice");
        }
    }
}

void check_order_of_phases(const TomlTable& calendar, const Timetable& timetable) {
    for (const TomlTable& phase : calendar.tables("phase")) {
        const int number = static_cast<int>(*phase.number("number", 1, max_listed_phase));
        const std::optional<Moment> start = timetable.phases.at(number).start;
        for (int earlier = number - 1; start && earlier >= 1; --earlier) {
            const std::optional<Moment> before = timetable.of_phase(earlier).start;
            if (before > start) phase.fail("start", "this is before the start of phase " + std::to_string(earlier));
            if (before) break;
        }
    }
}

}  // namespace

std::string read_calendar(const TomlTable& calendar) {
    calendar.allow_only({"place", "start", "phase_interval", "match_interval", "duration", "phase", "match"});
    const Appointment opening = read_appointment(calendar);
    Timetable timetable{.place = opening.place,
                        .phase_interval = calendar.parsed("phase_interval", parse_calendar_span),
                        .match_interval = calendar.parsed("match_interval", parse_calendar_span)};
    timetable.duration =
        calendar.parsed("duration", parse_calendar_span)
            .value_or(std::min(timetable.duration, timetable.phase_interval.value_or(timetable.duration)));
    read_listed_phases(calendar, timetable);
    read_listed_matches(calendar, timetable);

    std::optional<Moment>& first = timetable.phases[1].start;
    if (!first) first = opening.start;
    if (!first) calendar.fail("start", "a calendar needs a start, such as start = 2027-03-01T17:00:00+01:00");
    check_order_of_phases(calendar, timetable);
    return timetable.note();
}

}  // namespace arbitro
