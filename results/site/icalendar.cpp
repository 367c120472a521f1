#include "results/site/icalendar.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <algorithm>

#include "protocol/text.hpp"

namespace arbitro {
namespace {

constexpr int max_matches_described = 100;

/// An event only ever moves down this list, so its place here is its SEQUENCE.
enum class EventStage { announced, drawn, cancelled };

struct CalendarEvent {
    std::string key;
    Appointment appointment;
    std::chrono::seconds duration;
    EventStage stage = EventStage::drawn;
    std::string summary;
    std::string description;
};

std::string utc_text(Moment moment) {
    return fmt::format("{:%Y%m%dT%H%M%S}Z", fmt::gmtime(static_cast<std::time_t>(moment.time_since_epoch().count())));
}

std::string versus(const Bracket& bracket, const Pairing& pairing) {
    return bracket.name_of(pairing.players[0]) + " – " + bracket.name_of(pairing.players[1]);
}

std::string draw_text(const Bracket& bracket, const Phase& phase) {
    std::string text;
    const int described = std::min<int>(std::ssize(phase.matches), max_matches_described);
    for (int i = 0; i < described; ++i) {
        text += fmt::format("{}.{}  {}\n", phase.number, i + 1, versus(bracket, phase.matches[i]));
    }
    if (const auto more = std::ssize(phase.matches) - described; more > 0) text += fmt::format("and {} more\n", more);
    for (const EntrantId entrant : phase.byes) text += "Bye: " + bracket.name_of(entrant) + "\n";
    if (!text.empty()) text.pop_back();
    return text;
}

std::vector<CalendarEvent> calendar_events(const Bracket& bracket, const Timetable& timetable) {
    const std::string& name = bracket.setup().name;
    const auto phase_event = [&](int number, EventStage stage, std::string description) {
        return CalendarEvent{
            fmt::format("phase-{}", number),           timetable.of_phase(number), timetable.duration, stage,
            fmt::format("{}: phase {}", name, number), std::move(description)};
    };

    std::vector<CalendarEvent> events;
    int last_drawn = 0;
    for (const Phase& phase : bracket.phases()) {
        if (phase.is_trial()) continue;
        last_drawn = phase.number;
        events.push_back(phase_event(phase.number, EventStage::drawn, draw_text(bracket, phase)));
        MatchId id{phase.number, 0};
        for (const Pairing& pairing : phase.matches) {
            ++id.match;
            const std::optional<Appointment> appointment = timetable.of_match(id);
            if (!appointment) continue;
            events.push_back({"match-" + id.text(), *appointment, timetable.match_interval.value_or(timetable.duration),
                              EventStage::drawn, versus(bracket, pairing), name + ": match " + id.text()});
        }
    }
    for (const auto& [number, appointment] : timetable.phases) {
        if (number <= last_drawn) continue;
        events.push_back(phase_event(number, bracket.finished() ? EventStage::cancelled : EventStage::announced, ""));
    }
    return events;
}

}  // namespace

std::string icalendar_line(std::string_view name, std::string_view text) {
    std::string line = std::string(name) + ':';
    for (const char c : printable_lines(text)) {
        if (c == '\\' || c == ';' || c == ',' || c == '\n') line += '\\';
        if (c != '\r') line += c == '\n' ? 'n' : c;
    }

    constexpr std::size_t max_line_bytes = 75;
    std::string folded;
    std::string_view rest = line;
    for (std::size_t room = max_line_bytes; rest.size() > room; room = max_line_bytes - 1) {
        while ((static_cast<unsigned char>(rest[room]) & 0xC0) == 0x80) --room;
        (folded += rest.substr(0, room)) += "\r\n ";
        rest.remove_prefix(room);
    }
    return (folded += rest) += "\r\n";
}

std::string icalendar(const Bracket& bracket, const Timetable& timetable) {
    const Setup& setup = bracket.setup();
    // Made of public facts only, and of none that changes during the tournament.
    const std::string tournament = sha256(sha256(setup.seed) + setup.name).substr(0, 32);
    const std::string now = utc_text(std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()));

    std::string text = "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//arbitro//calendar//EN\r\n";
    text += icalendar_line("X-WR-CALNAME", setup.name);
    for (const CalendarEvent& event : calendar_events(bracket, timetable)) {
        const auto& [start, place] = event.appointment;
        if (!start) continue;
        constexpr std::array statuses{"TENTATIVE", "CONFIRMED", "CANCELLED"};
        const int stage = static_cast<int>(event.stage);
        text += "BEGIN:VEVENT\r\n" + icalendar_line("UID", tournament + "-" + event.key + "@arbitro");
        text += fmt::format("DTSTAMP:{}\r\nDTSTART:{}\r\nDTEND:{}\r\nSEQUENCE:{}\r\nSTATUS:{}\r\n", now,
                            utc_text(*start), utc_text(*start + event.duration), stage, statuses[stage]);
        text += icalendar_line("SUMMARY", event.summary);
        if (!place.empty()) text += icalendar_line("LOCATION", place);
        if (!event.description.empty()) text += icalendar_line("DESCRIPTION", event.description);
        text += "END:VEVENT\r\n";
    }
    return text + "END:VCALENDAR\r\n";
}

}  // namespace arbitro
