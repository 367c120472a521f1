// Crashes, the emulated clock, and the ends of a game.

#include "tests/spectrum/workshop.hpp"

namespace arbitro::zx {
namespace {

using namespace std::chrono_literals;

/// The first move of the mirror program as the second player.
TapeReport reply_to(const std::string& guess, const std::string& changes, Milliseconds limit = 10s) {
    TapeSetup setup = setup_for(basic_tape(mirror_program(changes)));
    setup.move_time = limit;
    Operator op(setup);
    REQUIRE(told(op.begin_game(1)) == "38172");
    return op.move({.side = second, .guess = code(guess)});
}

std::string opening_of(const std::string& changes) {
    return told(Operator(setup_for(basic_tape(mirror_program(changes)))).begin_game(1));
}

TEST_CASE("an error report is a crash, with the report and the line") {
    CHECK(told(reply_to("12345", "245 PRINT: PRINT nada")) ==
          "3H 0M crash: it stopped with report 2 (Variable not found) at line 245, statement 2");
    CHECK(opening_of("25 PRINT 1/0") == "crash: it stopped with report 6 (Number too big) at line 25, statement 1");
    CHECK(opening_of("5 STOP") == "crash: it stopped with report 9 (STOP statement) at line 5, statement 1");
}

TEST_CASE("a crash on the operator's empty answer says so") {
    CHECK(
        mentions(told(reply_to("12345", "100 REM")), "the operator had seen no guess, and pressed ENTER at an INPUT"));
}

TEST_CASE("a reset and a dead halt are crashes") {
    CHECK(told(reply_to("12345", "205 RANDOMIZE USR 0")) == "crash: it reset the Spectrum");
    CHECK(told(reply_to("12345", "205 NEW")) == "crash: it reset the Spectrum");
    CHECK(told(reply_to("12345", "205 POKE 40000,243: POKE 40001,118: RANDOMIZE USR 40000")) ==
          "crash: it halted with interrupts disabled");
}

TEST_CASE("a crash after the guess is judged when the next message is due") {
    Operator op(setup_for(basic_tape(mirror_program("105 PRINT nada"))));
    op.begin_game(1);
    CHECK(told(op.move({.side = starter})) == "24689");
    CHECK(mentions(told(op.move({.clue = Clue{1, 2}, .guess = code("12345")})), "crash: it stopped with report 2"));
}

TEST_CASE("four minutes are the Spectrum's") {
    // PAUSE counts frames of 69,888 cycles: 12,019 of them are four minutes.
    const TapeReport in_time = reply_to("12345", "245 PAUSE 11980", 4min);
    CHECK(told(in_time) == "3H 0M 54321");
    CHECK(in_time.time > 239200ms);
    CHECK(in_time.time < 240s);
    CHECK(mentions(told(reply_to("12345", "245 PAUSE 12025", 4min)), "3H 0M timeout: no guess within 4m"));
}

TEST_CASE("the clock counts all that the program does, and none of the typing") {
    CHECK(reply_to("12345", "").time < 500ms);
    CHECK(mentions(told(reply_to("12345", "35 PAUSE 300\n 245 PAUSE 300")), "timeout"));
    CHECK(mentions(told(reply_to("12345", "205 GO TO 205")), "timeout: no clue within 10s"));
    CHECK(mentions(opening_of("25 GO TO 25"), "timeout: no \"COMIENZO YO A JUGAR (S/N)\" within 10s"));
}

TEST_CASE("a move may be given less than the rules allow") {
    Operator op(setup_for(basic_tape(mirror_program("245 PAUSE 200: PRINT nada"))));
    const auto reply_within = [&op](Duration most) {
        op.begin_game(1);
        return told(op.move({.side = second, .guess = code("12345")}, most));
    };
    CHECK(mentions(reply_within(2s), "3H 0M timeout: no guess within 2s"));
    CHECK(mentions(reply_within(1h), "3H 0M crash"));
}

TEST_CASE("a guess is in time if it was shown in time") {
    CHECK(told(reply_to("12345", "245 PAUSE 400\n 105 PAUSE 400")) == "3H 0M 54321");
    CHECK(mentions(told(reply_to("12345", "245 PRINT \"PRUEBO 98765\": PAUSE 600")), "3H 0M timeout"));
}

TEST_CASE("a program may look at the keyboard while it thinks, but on its own time") {
    const std::string thinking = "245 FOR i=1 TO 600: IF INKEY$=\"q\" THEN STOP\n 246 NEXT i";
    const TapeReport report = reply_to("12345", thinking, 1min);
    CHECK(told(report) == "3H 0M 54321");
    CHECK(mentions(told(reply_to("12345", "245 IF INKEY$<>\"q\" THEN GO TO 245")), "3H 0M timeout"));
}

TEST_CASE("codes are reported as they were shown, or refused") {
    CHECK(told(reply_to("12345", "240 PRINT \"1H 1M\"")) == "1H 1M 54321");
    CHECK(mentions(told(reply_to("12345", "245 LET g$=\"11234\"")), "3H 0M illegal_guess: its guess \"11234\""));
    CHECK(mentions(told(reply_to("12345", "245 LET g$=\"1234\"")), "3H 0M illegal_guess: its guess \"1234\""));
    CHECK(mentions(opening_of("15 LET s$=\"30172\""), "illegal_secret: its secret \"30172\""));
    CHECK(told(reply_to("12345", "240 PRINT \"NO TE LO DIGO\"\n 241 PAUSE 0: GO TO 241")) ==
          "protocol: it waits for a key but has shown no clue; it showed \"NO TE LO DIGO\"");
}

TEST_CASE("only a last chance can be passed up, and only in good order") {
    CHECK(reply_to("38172", "245 PRINT \"SI, ERA \";s$: STOP").resigned);
    CHECK(reply_to("38172", "245 INPUT \"OTRA PARTIDA?\";a$: GO TO 245").resigned);
    CHECK_FALSE(reply_to("38172", "245 PRINT nada").resigned);
    CHECK_FALSE(reply_to("38172", "245 GO TO 245").resigned);
    CHECK_FALSE(reply_to("12345", "245 STOP").resigned);
    CHECK(told(reply_to("38172", "105 STOP")) == "0H 5M 27183");
}

TEST_CASE("a game depends on its seed, and not on the games before it") {
    for (const char* name : {"basic", "z80"}) {
        TapeSetup setup = setup_for(our_tape(name));
        setup.move_time = 4min;
        Operator op(setup);
        const auto game = [&op](std::uint64_t seed) {
            std::string all = op.begin_game(seed).packet().line();
            all += op.move({.side = second, .guess = code("12345")}).packet().line();
            return all + op.last_screen({.clue = Clue{0, 5}});
        };
        const std::string first = game(7);
        CHECK(game(7) == first);
        CHECK(op.begin_game(7).code != op.begin_game(8).code);
        CHECK(op.begin_game(7).code.has_value());
        CHECK(game(7) == first);
    }
}

}  // namespace
}  // namespace arbitro::zx
