// Questions and pauses that the operator has no words for, refusals, and finding a clue_style.

#include "bots/spectrum/operator/prompts.hpp"
#include "bots/spectrum/operator/style_trial.hpp"
#include "tests/spectrum/workshop.hpp"

namespace arbitro::zx {
namespace {

TapeSetup listener(const std::string& changes, const std::string& style = "") {
    TapeSetup setup = setup_for(basic_tape(listening_program(changes)));
    setup.clue_style = clue_style_named(style);
    return setup;
}

void require_heard(const std::string& changes, const std::string& style = "") {
    INFO(changes);
    require_listening_play(listener(changes, style));
}

/// The starter's second move, to which 3H 0M is the true clue.
std::string first_turn(const std::string& changes, const std::string& style = "") {
    Operator op(listener(changes, style));
    op.begin_game(1);
    op.move({.side = starter});
    return told(op.move({.clue = Clue{2, 1}, .guess = code("12345")}));
}

void check_start(const std::string& text, const std::string& start) {
    INFO(text);
    CHECK(text.starts_with(start));
}

const std::string wants_no_space = R"x(2000 INPUT "PISTA (EJ. 1H2M): ";a$: IF LEN a$<>4 THEN GO TO 2000
                                       2010 GO SUB 5000
)x";
const std::string asks_if_it_hit = R"x(1100 INPUT "HE ACERTADO (S/N)? ";k$: IF k$="S" THEN PRINT "BIEN": STOP
                                       1110 IF k$<>"N" THEN GO TO 1100
)x";

TEST_CASE("a question that is no part of the game gets the answer that lets the game go on") {
    require_heard(asks_if_it_hit);
    require_heard(R"x(1100 INPUT "HE ACERTADO (S/N)? ";k$: IF k$="S" THEN LET m=5: STOP)x");
    require_heard(R"x(1100 INPUT "HE FALLADO (S/N)? ";k$: IF k$<>"s" THEN STOP)x");
    require_heard(R"x(1100 INPUT "ES ESE? (SI/NO) ";k$: IF k$<>"NO" THEN GO TO 1100)x");
    require_heard(R"x(1100 INPUT "ACERTE? 1=SI 2=NO ";k: IF k<>2 THEN STOP)x");
    require_heard(R"x(1100 PRINT "DID I GET IT (Y/N)?"
                      1110 GO SUB 6000: IF k$="y" THEN STOP
                      1120 IF k$<>"n" THEN GO TO 1110)x");
    require_heard(R"x(3010 INPUT "N'ESTAS SEGUR? (S/N) ";k$: IF k$<>"S" THEN GO TO 3000)x");
}

TEST_CASE("a clue is typed where it is heard, not where it is swallowed") {
    require_heard(R"(1100 INPUT "ADELANTE"; LINE k$)");
    require_heard(R"(2100 INPUT "ADELANTE"; LINE k$)");
    require_heard("1100 PAUSE 0\n 2000 GO SUB 7000: GO SUB 5000");
    require_heard(
        "5000 FOR i=2 TO LEN a$: IF a$(i)=\"h\" THEN LET h=VAL a$(i-1)\n"
        "5010 IF a$(i)=\"m\" THEN LET m=VAL a$(i-1)");
}

TEST_CASE("habits come together") {
    require_heard(R"x(1100 PRINT "ES TU NUMERO (S/N)? ";: GO SUB 7000: IF a$<>"N" THEN GO TO 1100
                      2000 PRINT "MUERTOS ";: GO SUB 7000: LET m=VAL a$: PRINT "HERIDOS ";: GO SUB 7000: LET h=VAL a$
                      3000 PRINT "TE TOCA ";: GO SUB 7000
                      3010 PRINT "VALE (S/N)?": GO SUB 6000: IF k$<>"S" THEN GO TO 3000
                      4010 PRINT "BARRA PARA SEGUIR"
                      4020 IF INKEY$<>" " THEN GO TO 4020)x",
                  "m-then-h");
}

TEST_CASE("a wait that comes only in some moves is rehearsed when it comes") {
    require_heard("4010 IF t=2 THEN PRINT \"PANTALLA LLENA: C\"\n 4020 IF t=2 AND INKEY$<>\"c\" THEN GO TO 4020");
    require_heard(R"x(1100 IF t>1 THEN INPUT "CREO QUE YA ESTA (S/N) ";k$: IF k$<>"N" THEN STOP)x");
    require_heard(R"(1100 IF t=1 THEN INPUT "LEE LAS REGLAS"; LINE k$)");
    require_heard("1100 IF t=2 THEN PRINT \"TOCA ALGO\": PAUSE 0\n 2000 PRINT \"PISTA\": GO SUB 7000: GO SUB 5000");
    require_heard("4010 IF y=5 THEN PRINT \"ME QUEDA UNA. ESPACIO\"\n 4020 IF y=5 AND INKEY$<>\" \" THEN GO TO 4020");
}

TEST_CASE("programs in other styles play unaided") {
    SECTION("in French, with a question of its own before the guess") {
        require_heard(R"x(2100 INPUT "ENCORE UN COUP (O/N)? "; LINE k$: IF k$<>"O" THEN STOP)x");
    }
    SECTION("with a menu at every turn") {
        require_heard(R"x(2100 PRINT "(J)UGAR (T)ABLERO (R)ENDIRSE"
                          2110 GO SUB 6000: IF k$="r" THEN PRINT "ERA ";s$: STOP
                          2120 IF k$="t" THEN PRINT "TABLERO": GO TO 2100
                          2130 IF k$<>"j" THEN GO TO 2110)x");
    }
    SECTION("with a numbered menu at every turn") {
        require_heard(R"x(2100 INPUT "1 JUGAR 2 ABANDONAR ";o: IF o<>1 THEN STOP)x");
    }
    SECTION("that reads the clue back to be confirmed") {
        require_heard(R"x(2010 INPUT "HAS DICHO ";(h);"H ";(m);"M? "; LINE k$: IF k$<>"S" THEN GO TO 2000)x");
    }
    SECTION("that asks for every digit and confirms the whole") {
        require_heard(R"x(3000 LET a$="": FOR i=1 TO 5: INPUT (i);": ";d: LET a$=a$+STR$ d: NEXT i
                          3010 PRINT a$;" OK?": GO SUB 6000: IF k$<>"s" THEN GO TO 3000)x");
    }
    SECTION("that asks for both counts and the guess in one statement") {
        require_heard("2000 INPUT h;m; LINE b$\n 3000 LET a$=b$: IF t=0 THEN INPUT LINE a$\n 5 LET b$=\"\"",
                      "h-then-m");
    }
    SECTION("that taunts at random before each pause") {
        require_heard(R"x(1100 PRINT "JA " AND RND<.5;"TIEMBLA " AND RND<.5;"HUMANO": INPUT LINE k$)x");
    }
    SECTION("that holds its clue back until a key is pressed") {
        require_heard(R"x(3010 PRINT "V PARA VER LA PISTA"
                          3020 IF INKEY$<>"v" THEN GO TO 3020)x");
    }
    SECTION("that pauses twice with the same words") {
        require_heard(R"x(1100 GO SUB 8000
                          2100 GO SUB 8000
                          8000 PRINT "ESPACIO PARA SEGUIR"
                          8010 IF INKEY$<>" " THEN GO TO 8010
                          8020 RETURN)x");
    }
    SECTION("that asks its question and then pauses") {
        require_heard(R"x(30 PRINT "COMIENZO YO A JUGAR (S/N): ?": PAUSE 0: INPUT LINE a$)x");
    }
}

TEST_CASE("a menu that names its keys needs no start_keys") {
    require_heard(R"x(1 CLS : PRINT "1 REGLAS"'"2 FIN"'"3 JUGAR": GO SUB 6000
                      2 IF k$="1" THEN PRINT "ADIVINA MI NUMERO": PAUSE 0
                      3 IF k$="2" THEN STOP
                      4 IF k$<>"3" THEN GO TO 1
                      5 INPUT "NIVEL (1-3) ";l
                      6 INPUT "SONIDO (S/N) ";k$: IF k$<>"s" AND k$<>"n" THEN GO TO 6)x");
}

TEST_CASE("a program that refuses what is typed has told no lie") {
    CHECK(first_turn(wants_no_space) ==
          R"x(protocol: it would not take "2H 1M", and asked again: "PISTA (EJ. 1H2M):")x" + std::string(style_advice));
    require_heard(wants_no_space, "{h}H{m}M");
    for (const char* changes :
         {// It shows its guess again.
          R"x(2000 INPUT "PISTA PARA ";(g$);" (1H2M) ";a$: IF LEN a$<>4 THEN GO TO 2000)x",
          R"(2000 PRINT "PISTA ";: GO SUB 7000: IF LEN a$<>4 THEN PRINT "ASI: 0H2M": GO TO 2000)",
          R"(2000 INPUT "PISTA ";a$: IF LEN a$<>4 THEN PRINT "ASI: 0H2M": PAUSE 0: GO TO 2000)",
          R"(2000 INPUT "H ";a$: INPUT "M ";k$: IF LEN a$+LEN k$<>2 THEN PRINT "ENTRE 0H Y 5M": GO TO 2000)",
          R"(3000 INPUT "TU JUGADA ";a$: IF LEN a$<>9 THEN PRINT "CON COMAS, O SON 0H 0M": GO TO 3000)"}) {
        INFO(changes);
        check_start(first_turn(changes), "protocol: ");
    }
}

TEST_CASE("rehearsing excuses no fault of the program's own") {
    const std::string swaps = "4000 PRINT y;\"H \";x;\"M\"\n";
    for (const std::string& changes :
         {swaps, swaps + asks_if_it_hit,
          swaps + "2000 PRINT \"PISTA\": GO SUB 7000: GO SUB 5000\n 3000 PRINT \"DIME\": GO SUB 7000"}) {
        INFO(changes);
        check_start(first_turn(changes), "0H 3M ");
    }
    check_start(first_turn("4000 PRINT \"1H 1M\""), "1H 1M ");
    check_start(first_turn("4000 PRINT \"1H 1M\": STOP"), "1H 1M ");
    // It would get by if a whole turn were played in between.
    check_start(first_turn("4000 PRINT x+(t=1);\"H \";y;\"M\": IF t=1 THEN PAUSE 0"), "4H 0M ");
    // It would get by if the clue were typed into its pause.
    CHECK(mentions(first_turn("2010 IF h=2 THEN PRINT nada\n 2020 INPUT \"ADELANTE\"; LINE k$"), "report 2"));

    Operator always_starts(listener("40 REM"));
    always_starts.begin_game(1);
    CHECK(always_starts.move({.side = second, .guess = code("12345")}).clue != Clue{3, 0});

    Operator offers_another(listener(R"x(4010 IF y=5 THEN INPUT "OTRA (S/N)? ";k$: IF k$="S" THEN RUN
                                         4020 IF y=5 THEN GO TO 4010)x"));
    offers_another.begin_game(1);
    CHECK(offers_another.move({.side = second, .guess = code("38172")}).resigned);
}

TEST_CASE("the last picture shows a hit admitted") {
    const auto picture_after = [](const std::string& words) {
        Operator op(
            listener(asks_if_it_hit + R"x(1100 INPUT "HE ACERTADO (S/N)? ";k$: IF k$="S" THEN PRINT )x" + words));
        op.begin_game(1);
        op.move({.side = starter});
        return op.last_screen({.clue = Clue{0, 5}});
    };
    CHECK(picture_after("1") != picture_after("2"));
}

StyleFinding finding_for(const std::string& changes, const std::string& style = "") {
    Operator op(listener(changes, style));
    return try_clue_styles(op, 1984);
}

std::string better_style(const std::string& changes, const std::string& style = "") {
    const StyleFinding finding = finding_for(changes, style);
    return finding.better ? finding.better->value() : "none";
}

TEST_CASE("the clue_style that a program wants is found") {
    CHECK(better_style(wants_no_space + asks_if_it_hit) == "{h}H{m}M");
    CHECK(better_style("2000 INPUT \"A\";m,\"B\";h") == "m-then-h");
    CHECK(better_style("2000 INPUT p: LET h=INT (p/10): LET m=p-10*h") == "hm");
    CHECK(better_style(R"x(2000 INPUT "COMO 2/1: ";a$: IF LEN a$<>3 THEN GO TO 2000
                           2010 LET m=VAL a$(1): LET h=VAL a$(3): IF a$(2)<>"/" THEN GO TO 2000)x") == "{m}/{h}");
    CHECK(better_style(R"(2000 INPUT "PISTA ";a$: IF a$(1)="0" OR a$(LEN a$-1)="0" THEN GO TO 2000
                          2010 GO SUB 5000)") == "short");
}

TEST_CASE("a style that swaps the counts is noticed") {
    const StyleFinding by_guesses = finding_for("2000 INPUT h: INPUT m", "m-then-h");
    CHECK(by_guesses.better == clue_style_named("h-then-m"));
    CHECK(mentions(by_guesses.detail, "guesses fit the clues"));

    const StyleFinding by_prompt = finding_for(R"(2000 INPUT "HERIDOS? ";a: INPUT "MUERTOS? ";b: LET h=2)", "m-then-h");
    CHECK(by_prompt.better == clue_style_named("h-then-m"));
    CHECK(by_prompt.detail == R"(it asks "HERIDOS?" and is given the muertos first)");
}

TEST_CASE("no style is urged on a program that has the right one") {
    CHECK(better_style("") == "none");
    CHECK(better_style("2010 LET h=2: LET m=0") == "none");
    CHECK(better_style("2010 IF t=3 AND h+m>0 THEN PRINT nada") == "none");
    CHECK(better_style(R"x(2000 INPUT "(H=HERIDO) ";p: LET m=INT (p/10): LET h=p-10*m)x", "mh") == "none");
}

TEST_CASE("a prompt tells the order of the counts, and an example their style") {
    const auto against = [](const char* prompt, const char* style) {
        return contradicts(prompt, clue_style_named(style));
    };
    CHECK(against("MUERTOS?", "full"));
    CHECK(against("Heridos y muertos:", "mh"));
    CHECK_FALSE(against("MUERTOS Y HERIDOS?", "full"));
    CHECK_FALSE(against("PISTA (5M SI ACIERTO)", "full"));
    CHECK_FALSE(against("PISTA?", "mh"));

    const auto shown_in = [](const char* text) {
        std::string patterns;
        for (const ClueStyle& style : styles_shown_in(text)) patterns += style.pattern + '|';
        return patterns;
    };
    CHECK(shown_in("PISTA (EJ. 2M1H):") == "{m}M{h}H|");
    CHECK(shown_in("H=1,M=2") == "H={h},M={m}|");
    CHECK(shown_in("COMO 1-2") == "{h}-{m}|{m}-{h}|");
    CHECK(shown_in("MI JUGADA 3 ES 12345").empty());
}

}  // namespace
}  // namespace arbitro::zx
