#include "results/site/icalendar.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "protocol/text.hpp"
#include "results/game_lines.hpp"

namespace arbitro {
namespace {

constexpr int max_matches_described = 100;

/// Between one ruling and the next, an event only ever moves down this list.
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
        text += fmt::format("{}.{}  {}{}\n", phase.number, i + 1, versus(bracket, phase.matches[i]),
                            phase.matches[i].walkover ? " (walkover)" : "");
    }
    if (const auto more = std::ssize(phase.matches) - described; more > 0) text += fmt::format("and {} more\n", more);
    for (const EntrantId entrant : phase.byes) text += "Bye: " + bracket.name_of(entrant) + "\n";
    if (!text.empty()) text.pop_back();
    return text;
}

/// What a folder's calendar has events for, by their UIDs. A phase is its match 0.
std::set<MatchId> events_published(const Path& folder) {
    std::set<MatchId> events;
    std::error_code error;
    if (folder.empty() || !std::filesystem::is_regular_file(folder / calendar_file_name, error)) return events;
    const std::string text = read_file(folder / calendar_file_name, SIZE_MAX);
    for (std::string_view line : lines_of(text)) {
        if (!line.starts_with("UID:")) continue;
        line = line.substr(0, line.find('@'));
        const std::string number(line.substr(line.rfind('-') + 1));
        if (const auto match = MatchId::parse(number)) events.insert(*match);
        if (const auto first = MatchId::parse(number + ".1")) events.insert({first->phase, 0});
    }
    return events;
}

std::vector<CalendarEvent> calendar_events(const Bracket& bracket, const Timetable& timetable,
                                           std::set<MatchId> promised) {
    const std::string& name = bracket.setup().name;
    const auto phase_event = [&](int number, EventStage stage, std::string description) {
        return CalendarEvent{
            fmt::format("phase-{}", number),           timetable.of_phase(number), timetable.duration, stage,
            fmt::format("{}: phase {}", name, number), std::move(description)};
    };

    std::vector<CalendarEvent> events;
    const auto add_match = [&](MatchId id, EventStage stage, const std::string& players) {
        const std::optional<Appointment> appointment = timetable.of_match(id);
        if (!appointment) return;
        const std::string title = name + ": match " + id.text();
        events.push_back({"match-" + id.text(), *appointment, timetable.match_interval.value_or(timetable.duration),
                          stage, players.empty() ? title : players, title});
    };

    for (const auto& [number, appointment] : timetable.phases) promised.insert({number, 0});
    int last_drawn = 0;
    for (const Phase& phase : bracket.phases()) {
        if (phase.is_trial()) continue;
        last_drawn = phase.number;
        events.push_back(phase_event(phase.number, EventStage::drawn, draw_text(bracket, phase)));
        MatchId id{phase.number, 0};
        promised.erase(id);
        for (const Pairing& pairing : phase.matches) {
            ++id.match;
            promised.erase(id);
            add_match(id, pairing.walkover ? EventStage::cancelled : EventStage::drawn, versus(bracket, pairing));
        }
    }
    for (const MatchId id : promised) {
        const EventStage stage =
            bracket.finished() || id.phase <= last_drawn ? EventStage::cancelled : EventStage::announced;
        id.match == 0 ? events.push_back(phase_event(id.phase, stage, "")) : add_match(id, stage, "");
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

std::string icalendar(const Bracket& bracket, const Timetable& timetable, const Path& folder) {
    const Setup& setup = bracket.setup();
    // Made of public facts only, and of none that changes during the tournament.
    const std::string tournament = sha256(sha256(setup.seed) + setup.name).substr(0, 32);
    const std::string now = utc_text(std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()));

    std::string text = "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//arbitro//calendar//EN\r\n";
    text += icalendar_line("X-WR-CALNAME", setup.name);
    for (const CalendarEvent& event : calendar_events(bracket, timetable, events_published(folder))) {
        const auto& [start, place] = event.appointment;
        if (!start) continue;
        constexpr std::array statuses{"TENTATIVE", "CONFIRMED", "CANCELLED"};
        const auto stage = static_cast<std::size_t>(event.stage);
        const std::size_t sequence = setup.rulings.size() * statuses.size() + stage;
        text += "BEGIN:VEVENT\r\n" + icalendar_line("UID", tournament + "-" + event.key + "@arbitro");
        text += fmt::format("DTSTAMP:{}\r\nDTSTART:{}\r\nDTEND:{}\r\nSEQUENCE:{}\r\nSTATUS:{}\r\n", now,
                            utc_text(*start), utc_text(*start + event.duration), sequence, statuses[stage]);
        text += icalendar_line("SUMMARY", event.summary);
        if (!place.empty()) text += icalendar_line("LOCATION", place);
        if (!event.description.empty()) text += icalendar_line("DESCRIPTION", event.description);
        text += "END:VEVENT\r\n";
    }
    return text + "END:VCALENDAR\r\n";
}

}  // namespace arbitro
