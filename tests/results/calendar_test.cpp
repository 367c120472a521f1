#include "protocol/text.hpp"
#include "results/site/icalendar.hpp"
#include "tests/support/testing.hpp"

using namespace arbitro;
using namespace std::chrono_literals;

TEST_CASE("a calendar line escapes its text") {
    CHECK(icalendar_line("SUMMARY", "a;b,c\\d\ne:f") == "SUMMARY:a\\;b\\,c\\\\d\\ne:f\r\n");
}

TEST_CASE("a calendar line is folded between characters, wherever they fall") {
    for (const std::string character : {"x", "ñ", "€", "🦤"}) {
        for (std::size_t padding = 0; padding < 80; ++padding) {
            std::string text(padding, '.');
            for (int i = 0; i < 60; ++i) text += character;
            std::string folded = icalendar_line("X", text);
            std::string unfolded;
            for (std::size_t end = 0; !folded.empty(); folded.erase(0, end + 2)) {
                end = folded.find("\r\n");
                REQUIRE(end <= 75);
                REQUIRE(find_invalid_utf8(folded.substr(0, end)) == std::string::npos);
                REQUIRE((unfolded.empty() || folded[0] == ' '));
                unfolded += folded.substr(0, end).substr(unfolded.empty() ? 0 : 1);
            }
            REQUIRE(unfolded == "X:" + text);
        }
    }
}

TEST_CASE("a phase follows the last one that has a date") {
    const Moment start(1000h);
    Timetable timetable{.place = "Hall", .phases = {{1, {start, ""}}, {3, {start + 100h, "Yard"}}}};
    CHECK_FALSE(timetable.of_phase(2).start);
    CHECK_FALSE(timetable.of_match({1, 1}));

    timetable.phase_interval = 24h;
    timetable.match_interval = 10min;
    CHECK((timetable.of_phase(2).start == start + 24h));
    CHECK((timetable.of_phase(4).start == start + 124h));
    CHECK(timetable.of_phase(4).place == "Hall");
    CHECK((timetable.of_match({3, 4})->start == start + 100h + 30min));
    CHECK(timetable.of_match({3, 4})->place == "Yard");
    CHECK_FALSE(timetable.of_phase(10'000'000).start);
}
