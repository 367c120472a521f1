#include "referee/author/play/race.hpp"

#include <sstream>

#include "base/unicode.hpp"
#include "referee/author/play/board.hpp"
#include "referee/seats/typed.hpp"
#include "tests/support/testing.hpp"

using namespace arbitro;
using namespace arbitro::play;

namespace {

Turn turn_against(std::string_view secret, std::string_view guess) {
    return {*Code::parse(guess), score(*Code::parse(secret), *Code::parse(guess))};
}

}  // namespace

TEST_CASE("a race goes back to the moment before a guess, even from its end") {
    const solver::Space space{Variant()};
    Race race(space, 100, computer);
    race.add(turn_against("38172", "12345"));
    race.add(turn_against("59214", "67891"));
    const Race after_one_round = race;
    race.add(turn_against("38172", "38172"));
    CHECK(race.game().last_chance());
    race.add(turn_against("59214", "59214"));
    REQUIRE(race.game().outcome() == Outcome::tie);

    race.rewind(computer, 1);
    CHECK_FALSE(race.game().settled());
    CHECK(race.turn() == computer);
    for (const Player player : {person, computer}) {
        CHECK(race.guesses(player).size() == 1);
        CHECK(race.remaining(player) == after_one_round.remaining(player));
    }
    race.add(turn_against("38172", "12345"));
    CHECK(race.remaining(computer).back() == after_one_round.remaining(computer).back());
}

TEST_CASE("every line of a board is equally wide, and it fits its columns") {
    for (const int length : {3, 4, 5, 6}) {
        const solver::Space space(Variant(length, "0-9", true));
        Race race(space, 100, person);
        const std::string code = std::string("012345").substr(0, length);
        race.add(turn_against(code, std::string(length, '9')));
        race.add(turn_against(code, std::string(length, '9')));
        race.add(turn_against(code, code));
        for (const BoardStyle style : {BoardStyle{Language("en")}, BoardStyle{Language("es"), false, true},
                                       BoardStyle{Language(), false, true, true}}) {
            std::istringstream lines(board_text(race, style, {Code::parse(code), {0}}));
            std::string top;
            std::getline(lines, top);
            CHECK(display_width(top) <= board_columns);
            for (std::string line; std::getline(lines, line);) CHECK(display_width(line) == display_width(top));
        }
    }
}

TEST_CASE("a slip is named, and a secret's digits are not") {
    const auto why = [](std::string_view typed, bool discreet = false) {
        return why_not_a_code(typed, Variant(), Language(), discreet);
    };
    CHECK(why("12345").empty());
    CHECK(why("1234") == "it is too short");
    CHECK(why("123456") == "it is too long");
    CHECK(why("12a45") == "it is not all digits");
    CHECK(why("12045") == "0 is not in play");
    CHECK(why("12344") == "it repeats 4");
    CHECK(why("12344", true) == "it repeats a digit");
}

TEST_CASE("numbers are written in the language's way") {
    CHECK(Language("en_GB").count(1'000'000) == "1,000,000");
    CHECK(Language("es_MX.UTF-8").count(151'200) == "151.200");
    CHECK(Language("es").tenths(1204.46) == "1.204,5");
    CHECK(Language("est").tenths(999.96) == "1,000.0");
}
