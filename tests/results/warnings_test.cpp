#include "results/warnings.hpp"

#include <set>

#include "protocol/random.hpp"
#include "results/game_lines.hpp"
#include "tests/support/testing.hpp"

using namespace arbitro;

TEST_CASE("the repeat test draws its line where the exact chance passes one in a million") {
    const RepeatTest contest(15'120);
    CHECK_FALSE(contest.beyond_chance(0, 0));
    CHECK_FALSE(contest.beyond_chance(2, 1));  // 1 in 15,120
    CHECK(contest.beyond_chance(3, 1));        // 1 in 15,120^2
    const RepeatTest coin(2);
    CHECK_FALSE(coin.beyond_chance(20, 1));  // 2^-19
    CHECK(coin.beyond_chance(21, 1));        // 2^-20
    CHECK_FALSE(coin.beyond_chance(500, 2));
}

TEST_CASE("even draws pass the repeat test, and draws from a tenth of the codes do not") {
    Random random(5);
    const RepeatTest test(15'120);
    const auto flagged = [&](int pool) {
        std::set<int> codes;
        for (int draw = 0; draw < RepeatTest::max_sample; ++draw) codes.insert(random.below(pool));
        return test.beyond_chance(RepeatTest::max_sample, static_cast<int>(codes.size()));
    };
    for (int trial = 0; trial < 200; ++trial) {
        CHECK_FALSE(flagged(15'120));
        CHECK(flagged(1'512));
    }
}

TEST_CASE("the watch credits each code to its player, from records and from lines alike") {
    const Setup setup{.entrants = {{.name = R"("secrets":["11111","game":2)"}, {.name = "B"}}};
    const Pairing pairing{.players = {1, 0}};
    const GameLinePrinter printer({1, 1}, {setup.entrants[1].name, setup.entrants[0].name}, OnFault::disqualify);
    const auto code = [&](int index) { return setup.rules.variant.code_at(index); };
    RepeatWatch from_records(setup);
    RepeatWatch from_lines(setup);
    std::string lines;
    for (int number = 1; number <= 1200; ++number) {
        // B has four secrets, and the other has one opening. Every tenth game ends before it begins.
        const Side b = number % 2 == 1 ? starter : second;
        GameRecord game{.slot = {number, 0}};
        if (number % 10 != 0) {
            game.secrets[b] = code(number % 4);
            game.secrets[other(b)] = code(number);
            game.moves[b] = {{.guess = code(number)}};
            game.moves[other(b)] = {{.guess = code(7)}};
        }
        from_records.add(pairing, game);
        printer.print(game, lines);
    }
    for (const GameLine& line : parse_game_lines(lines)) from_lines.add(pairing, line.game);
    for (const RepeatWatch* watch : {&from_records, &from_lines}) {
        const std::vector<Warning> warnings = watch->warnings();
        REQUIRE(warnings.size() == 2);
        CHECK(warnings[0].entrants == std::vector{0});
        CHECK(mentions(warnings[0].detail, "first 480 opening guesses were all the same"));
        CHECK(warnings[1].entrants == std::vector{1});
        CHECK(mentions(warnings[1].detail, "first 500 secrets held only 4 different"));
    }
}

TEST_CASE("entrants that share a fingerprint are listed together by name, unless it is empty") {
    const Setup setup{.entrants = {{.name = "z", .fingerprint = "1"},
                                   {.name = "h1"},
                                   {.name = "m", .fingerprint = "2"},
                                   {.name = "h2"},
                                   {.name = "a", .fingerprint = "1"}}};
    const std::vector<Warning> warnings = identical_files(setup);
    REQUIRE(warnings.size() == 1);
    CHECK(warnings[0].entrants == std::vector{4, 0});
}
