// Finding messages among other text, on paper and on the Spectrum's screen.

#include <fmt/format.h>

#include "tests/spectrum/workshop.hpp"
#include "tests/support/property.hpp"

namespace arbitro::zx {
namespace {

/// What the operator makes of a page, when 12345 has just been guessed against 38172 (3H 0M).
std::string made_of(const std::string& page) {
    const History history{.secret = code("38172"),
                          .own_guesses = {code("24689")},
                          .other_guesses = {code("67891"), code("12345")},
                          .clues = {{3, 0}, {1, 2}}};
    const Reading reading = read_move(page, Variant(), history, true);
    return (reading.clue ? reading.clue->value.text() : "-") + ' ' +
           (reading.guess ? reading.guess->value.text() : "-") + (reading.doubtful ? "?" : "") +
           (reading.invalid_guess ? " !" + *reading.invalid_guess : "");
}

TEST_CASE("a clue is read however it is worded") {
    for (const char* page : {"1H 2M", "2m1h", "TIENES 1 H, 2 M.", "1 HERIDO Y 2 MUERTOS", "HERIDOS: 1\nMUERTOS: 2",
                             "M=2 H=1", "JUGADA 3 HERIDOS: 1 MUERTOS: 2", "MUERTOS 2 HERIDOS 1", "HERIDOS....1\nM....2",
                             "7) 12345 1H-2M", "1 2 3 4 5 1H 2M", "12345\n1H\n2M"}) {
        INFO(page);
        CHECK(made_of(page) == "1H 2M -");
    }
    CHECK(made_of("TIENES 2H") == "2H 0M -");
    CHECK(made_of("TIENES 0") == "0H 0M -");
    CHECK(made_of("HAY 3 MINUTOS Y 2 HORAS") == "- -");
}

TEST_CASE("a true clue in loose words is not taken for a lie, nor a lie for the truth") {
    const auto worded = [](std::string_view wording, int heridos, int muertos) {
        return made_of(fmt::format(fmt::runtime(wording), heridos, muertos));
    };
    for (const char* wording :
         {"TIENE {1} MUERTOS\nY TIENE {0} HERIDOS", "NUMERO DE HERIDOS: {0}\nNUMERO DE MUERTOS: {1}",
          "{0} HERIDO(S) {1} MUERTO(S)", "{0}-H {1}-M", "H->{0}  M->{1}", "12345  {0} {1}",
          "HERIDOS:\nMUERTOS:\n{0}\n{1}", "{0} HERIDOS {1} MUERTOS 2"}) {
        INFO(wording);
        CHECK(worded(wording, 3, 0) == "3H 0M -");
        CHECK(worded(wording, 3, 1) == "3H 1M -");
        CHECK(worded(wording, 2, 0) == "2H 0M -");
    }
    CHECK(made_of("JUGADA 2 HERIDOS 3 MUERTOS 0") == "3H 0M -");
    CHECK(made_of("12345  0 3") == "3H 0M -");
    CHECK(made_of("DOS HERIDOS Y UN MUERTO") == "2H 1M -");
    CHECK(made_of("3H. SI GANO PON 5M") == "3H 0M -");
    CHECK(made_of("PON 5M SI GANO. TIENES 3H") == "3H 0M -");
    CHECK(made_of("PON 5M SI GANO. TIENES 3H 0M") == "3H 0M -");
    CHECK(made_of("1H 3M 0") == "1H 3M -");
}

TEST_CASE("two counts without labels keep their order through a game") {
    // The first clue has equal counts, the second shows the order, and the third is 2H 0M.
    const auto third_clue = [](const std::string& changes) {
        Operator op(setup_for(basic_tape(listening_program(changes))));
        std::string last;
        for (const std::uint64_t seed : {1, 2}) {
            op.begin_game(seed);
            CHECK(op.move({.side = second, .guess = code("31456")}).clue == Clue{1, 1});
            CHECK(op.move({.clue = Clue{2, 1}, .guess = code("12345")}).clue == Clue{3, 0});
            last = op.move({.clue = Clue{2, 1}, .guess = code("12456")}).clue.value().text();
        }
        return last;
    };
    CHECK(third_clue(R"(4000 PRINT a$;"  ";x;" ";y)") == "2H 0M");
    CHECK(third_clue(R"(4000 PRINT a$;"  ";y;" ";x)") == "2H 0M");
    CHECK(third_clue("4000 IF t=2 THEN PRINT a$;\"  \";y;\" \";x: RETURN\n 4010 PRINT a$;\"  \";x;\" \";y") == "0H 2M");
    CHECK(third_clue("4000 IF t=2 THEN PRINT a$;\"  \";x;\" \";y: RETURN\n 4010 PRINT a$;\"  \";y;\" \";x") == "0H 2M");
}

TEST_CASE("a page that shows the truth in both orders settles neither") {
    const History history{.secret = code("38172"), .other_guesses = {code("12345")}};
    const auto order_in = [&](const char* page) { return read_move(page, Variant(), history, true).muertos_first; };
    CHECK(order_in("12345 3 0") == false);
    CHECK(order_in("12345 0 3") == true);
    CHECK_FALSE(order_in("JUGADA 3\n0 3").has_value());
}

TEST_CASE("a hit may be admitted in words") {
    const History history{.secret = code("38172"), .other_guesses = {code("38172")}};
    const auto clue_in = [&history](const char* page) { return read_move(page, Variant(), history, true).clue; };
    CHECK(clue_in("LO HAS ACERTADO EN 1 JUGADAS").value().value.text() == "0H 5M");
    CHECK(clue_in("NO HAS ACERTADO: 0H 4M").value().value.text() == "0H 4M");
    CHECK_FALSE(clue_in("PENSANDO"));
    CHECK(made_of("LO HAS ACERTADO") == "- -");
}

TEST_CASE("counters, scores and examples are not the guess") {
    for (const char* page : {"2. 5 9 2 1 4", "2 5 9 2 1 4", "2.59214", "[5][9][2][1][4]", "5\n9\n2\n1\n4",
                             "59214 QUEDAN 13746", "59214\n13746 POSIBILIDADES", "59214 COMBINACIONES: 13746",
                             "720 POSIBLES 59214", "59214 HE TARDADO 123.45678", "59214 (EJ. 98765)"}) {
        INFO(page);
        CHECK(made_of(std::string("3H 0M\n") + page) == "3H 0M 59214");
    }
    CHECK(made_of("3H 0M QUEDAN 13746") == "3H 0M 13746?");
}

TEST_CASE("a guess is the last new code") {
    CHECK(made_of("3H 0M MI JUGADA ES 59214. DAME LA PISTA") == "3H 0M 59214");
    CHECK(made_of("3H 0M 5 9 2 1 4") == "3H 0M 59214");
    CHECK(made_of("3H 0M PRUEBO 59213 59214") == "3H 0M 59214");
    CHECK(made_of("3H 0M 59214 QUEDAN 15120 (C) 1984") == "3H 0M 59214");
    CHECK(made_of("3H 0M 59214\n9 8 7 6 5") == "3H 0M 59214");
    CHECK(made_of("3H 0M 59214\nSECUENCIA GENERADA: 38172") == "3H 0M 59214");
    CHECK(made_of("12345 3H 0M") == "3H 0M -");
    CHECK(made_of("12345 3H 0M JUEGO 67891") == "3H 0M 67891?");
    CHECK(made_of("3H 0M JUEGO 59914") == "3H 0M - !59914");
    CHECK(made_of("3H 0M PARA 12345. JUEGO 59914 (C) 1984") == "3H 0M - !59914");
    CHECK(made_of("3H 0M QUEDAN 15120. JUEGO 67891") == "3H 0M 67891?");
}

TEST_CASE("a board of the whole game hides neither the new moves nor a lie") {
    const std::string board = "67891 3H 0M  24689 1H 2M\n";
    CHECK(made_of(board + "12345 3H 0M  59214") == "3H 0M 59214");
    CHECK(made_of(board + "12345 1H 2M  59214") == "1H 2M 59214");
    CHECK(made_of(board + "12345 3H 0M  67891") == "3H 0M 67891?");
}

TEST_CASE("a doubt favours the program, unless it shows clue after clue") {
    CHECK(made_of("PISTAS COMO 1H 1M. TIENES 3H 0M") == "3H 0M -");
    CHECK(made_of("TIENES 2H 0M. PISTAS COMO 1H 1M") == "2H 0M -");
    CHECK(made_of("0H 0M 1H 0M 2H 0M 3H 0M 4H 0M") == "0H 0M -");
}

TEST_CASE("the opening is read however it is spaced") {
    CHECK(find_secret("Secuencia generada:\n3 8 1 7 2", 5).value().value == "38172");
    CHECK_FALSE(find_secret("SECUENCIA GENERADA: ?", 5));
    CHECK(find_question("? Comienzo yo a ju\ngar (s/n)"));
    CHECK_FALSE(find_question("COMIENZO YO A JUGAR"));
}

TEST_CASE("whatever is found lies within the page") {
    const std::vector<std::string> pieces{"1", "2", "0", "H", "M", "Y", " ", "\n", ":", "12345", "SECUENCIA GENERADA"};
    REQUIRE(rc::check([&pieces] {
        std::string page;
        for (int count = *between(0, 40); count > 0; --count) page += *rc::gen::elementOf(pieces);
        const History history{.secret = code("38172"), .other_guesses = {code("12345")}};
        const Reading reading = read_move(page, Variant(), history, true);
        RC_ASSERT(!reading.clue || (reading.clue->end > 0 && reading.clue->end <= page.size()));
        RC_ASSERT(!reading.guess || (reading.guess->end > 0 && reading.guess->end <= page.size()));
    }));
}

TEST_CASE("the operator reads the Spectrum's screen") {
    const auto require_read = [](const std::string& changes) {
        INFO(changes);
        require_mirror_play(setup_for(basic_tape(mirror_program(changes))));
    };
    SECTION("in place, in colour and in inverse") {
        require_read(R"(100 PRINT AT 5,3; INK 2; INVERSE 1;g$;AT 9,9;"7"
                        240 PRINT AT 3,0;h;"H";AT 3,10; PAPER 6;m;"M")");
    }
    SECTION("when text is wiped at once") {
        require_read("105 CLS\n 245 CLS");
    }
    SECTION("in the prompt of an INPUT") {
        require_read("100 REM\n 110 INPUT \"PISTA PARA \";(g$);\": \"; LINE a$");
    }
    SECTION("across the end of a line") {
        require_read("100 PRINT TAB 29;g$\n 101 PRINT TAB 27;g$'\"7\"");
    }
    SECTION("at the start of a line, once the screen scrolls") {
        require_read(R"(25 FOR i=1 TO 25: PRINT : NEXT i
                        100 PRINT g$
                        240 PRINT h;"H ";m;"M")");
    }
    SECTION("when the secret is filled in later") {
        require_read(R"(20 CLS : PRINT "SECUENCIA GENERADA:"'"ESPERA": PRINT AT 0,20;s$'')");
    }
    SECTION("when the program draws its own characters") {
        require_read(R"(100 CLS : FOR i=1 TO 5: FOR j=0 TO 7
                        101 POKE 18432+i+256*j,255-PEEK (15360+8*CODE g$(i)+j): NEXT j: NEXT i)");
    }
}

TEST_CASE("a clue may run into the next word") {
    CHECK(made_of("3H0MJUEGO59214") == "3H 0M 59214");
    CHECK(made_of("0M 3HMI JUGADA 59214") == "3H 0M 59214");
    CHECK(made_of("3HMI JUGADA 59214") == "3H 0M 59214");
    CHECK(made_of("3H1MHAS FALLADO") == "3H 1M -");
    CHECK(made_of("3 HERIDOS 1 MUERTOMI TURNO") == "3H 1M -");
    CHECK(made_of("1 MUER. 3 HER.") == "3H 1M -");
    CHECK(made_of("3H\n2 MI JUGADA 59214") == "3H 0M 59214");
    CHECK(made_of("3 H\n2 MI JUGADA 59214") == "3H 0M 59214");
}

TEST_CASE("a digit printed over another takes its place") {
    const std::string tally = R"(240 CLS : PRINT "H=0 M=0": FOR i=1 TO h: PRINT AT 0,2;i: NEXT i: PRINT AT 0,6;m)";
    require_mirror_play(setup_for(basic_tape(mirror_program(tally))));
    require_mirror_play(setup_for(
        basic_tape(mirror_program("100 CLS : FOR i=1 TO 5: FOR k=1 TO VAL g$(i): PRINT AT 3,i;k: NEXT k: NEXT i"))));

    Operator liar(setup_for(basic_tape(mirror_program(tally + "+1"))));
    liar.begin_game(1);
    CHECK(told(liar.move({.side = second, .guess = code("12345")})) == "3H 1M 54321");
}

}  // namespace
}  // namespace arbitro::zx
