// Each way of reading keys, and each way of wanting a clue.

#include "protocol/errors.hpp"
#include "tests/spectrum/workshop.hpp"

namespace arbitro::zx {
namespace {

/// Line 1010 puts one key in k$. The program takes `n` keys.
const std::string counting_keys = R"(
    1000 LET a$="": FOR k=1 TO n
    1090 LET a$=a$+k$: PRINT k$;: NEXT k: PRINT : RETURN
)";
/// The same, as far as ENTER.
const std::string awaiting_enter = R"(
    1000 LET a$=""
    1080 IF k$=CHR$ 13 THEN PRINT : RETURN
    1090 LET a$=a$+k$: PRINT k$;: GO TO 1010
)";

void require_both_kinds_of_line(const std::string& key_reader, const std::string& more_tape = "") {
    for (const std::string& line_reader : {counting_keys, awaiting_enter}) {
        INFO(line_reader);
        const std::string tape = basic_tape(mirror_program(line_reader + key_reader));
        require_mirror_play(setup_for(tape + more_tape));
    }
}

/// A routine at 60000 that returns a key in BC.
void require_machine_code_reader(const std::string& routine) {
    require_both_kinds_of_line("1 CLEAR 59999: LOAD \"\" CODE\n 1010 LET k$=CHR$ USR 60000",
                               assembled(" org 60000\n" + routine, "--tap"));
}

/// Leaves the key that is down in A, or 0.
const std::string matrix_scan = R"(
scan:   ld hl,keys
        ld bc,0FEFEh
row:    in e,(c)
        ld d,5
next:   ld a,(hl)
        inc hl
        rr e
        ret nc
        dec d
        jr nz,next
        rlc b
        jr c,row
        xor a
        ret
keys:   db "^ZXCVASDFGQWERT1234509876POIUY",13,"LKJH $MNB"
)";

TEST_CASE("the operator types into INPUT") {
    require_mirror_play(setup_for(basic_tape(mirror_program())));
    require_mirror_play(setup_for(basic_tape(mirror_program("1000 INPUT \"? \";a$: RETURN"))));
    require_mirror_play(setup_for(basic_tape(mirror_program("200 INPUT \"TU JUGADA \";a: LET a$=STR$ a"))));
}

TEST_CASE("the operator types into INKEY$") {
    SECTION("that waits for the key to rise") {
        require_both_kinds_of_line(R"(1010 IF INKEY$<>"" THEN GO TO 1010
                                      1020 IF INKEY$="" THEN GO TO 1020
                                      1030 LET k$=INKEY$)");
    }
    SECTION("that beeps instead") {
        require_both_kinds_of_line(R"(1010 LET k$=INKEY$: IF k$="" THEN GO TO 1010
                                      1020 BEEP .15,10)");
    }
    SECTION("after PAUSE 0") {
        require_both_kinds_of_line("1010 PAUSE 0: LET k$=INKEY$");
    }
    SECTION("that does not wait for anything") {
        const std::string hasty = "1010 LET k$=INKEY$: IF k$=\"\" THEN GO TO 1010";
        require_mirror_play(setup_for(basic_tape(mirror_program(counting_keys + hasty))));
    }
    SECTION("under a blinking cursor") {
        require_both_kinds_of_line(R"(1010 IF INKEY$<>"" THEN GO TO 1010
                                      1020 PRINT "_";CHR$ 8;: PAUSE 3: PRINT " ";CHR$ 8;
                                      1030 LET k$=INKEY$: IF k$="" THEN GO TO 1020)");
    }
}

TEST_CASE("the operator types into a loop on PEEK 23560") {
    require_both_kinds_of_line(R"(1010 POKE 23560,0
                                  1020 IF PEEK 23560=0 THEN GO TO 1020
                                  1030 LET k$=CHR$ PEEK 23560)");
}

TEST_CASE("the operator types into machine code") {
    SECTION("that waits on the ROM's flag") {
        require_machine_code_reader(R"(
            res 5,(iy+1)
    wait:   bit 5,(iy+1)
            jr z,wait
            ld a,(23560)
            ld c,a
            ld b,0
            ret)");
    }
    SECTION("that scans the keyboard with interrupts off") {
        require_machine_code_reader(R"(
            di
    up:     call scan
            and a
            jr nz,up
    down:   call scan
            and a
            jr z,down
            ld c,a
            ld b,0
            ei
            ret)" + matrix_scan);
    }
    SECTION("whose own interrupt handler scans it") {
        require_machine_code_reader(R"(
            ld hl,handler
            ld (0FCFFh),hl
            ld a,0FCh
            ld i,a
            im 2
            halt
    up:     ld a,(key)
            and a
            jr nz,up
    down:   ld a,(key)
            and a
            jr z,down
            ld c,a
            ld b,0
            im 1
            ret
    key:    db 0
    handler: push af
            push bc
            push de
            push hl
            call scan
            ld (key),a
            pop hl
            pop de
            pop bc
            pop af
            ei
            ret)" + matrix_scan);
    }
}

TEST_CASE("the operator finds the letter case that a program knows") {
    SECTION("capitals, with CAPS LOCK on") {
        require_mirror_play(setup_for(basic_tape(mirror_program("1 POKE 23658,8"))));
    }
    SECTION("small letters, where all else means no") {
        require_mirror_play(setup_for(basic_tape(mirror_program(R"(40 IF a$<>"s" THEN GO TO 200
                                                                   50 REM
                                                                   120 IF a$<>"1h 2m" THEN STOP)"))));
    }
    SECTION("small letters, where all else means yes") {
        require_mirror_play(setup_for(basic_tape(mirror_program(R"(40 IF a$="n" THEN GO TO 200
                                                                   50 REM
                                                                   120 IF a$<>"1h 2m" THEN STOP)"))));
    }
}

TEST_CASE("the operator gets past pauses") {
    SECTION("on a title page") {
        require_mirror_play(setup_for(basic_tape(mirror_program(R"(1 PRINT "MASTERMIND 12345": PAUSE 0: CLS
                                                                   2 INPUT "PULSA ENTER";a$)"))));
    }
    SECTION("between the clue and the guess, with the opponent's guess still in sight") {
        require_mirror_play(setup_for(basic_tape(mirror_program(R"(240 PRINT h;"H ";m;"M PARA ";a$: PAUSE 0: CLS)"))));
    }
    SECTION("after a number that looks like a bad guess") {
        require_mirror_play(
            setup_for(basic_tape(mirror_program("45 IF a$=\"S\" THEN PRINT \"QUEDAN 15120\": PAUSE 0"))));
    }
    SECTION("after the guess") {
        require_mirror_play(setup_for(basic_tape(mirror_program("105 PAUSE 0: CLS"))));
    }
    SECTION("after the guess, in a program that reads key by key") {
        require_both_kinds_of_line(R"(105 PRINT "PULSA UNA TECLA": PAUSE 0: CLS
                                      1010 PAUSE 0: LET k$=CHR$ PEEK 23560)");
    }
    SECTION("that are tunes") {
        require_mirror_play(setup_for(basic_tape(mirror_program("105 BEEP 2,0: PAUSE 50"))));
    }
    SECTION("that say scroll?") {
        require_mirror_play(setup_for(basic_tape(mirror_program("245 FOR i=1 TO 30: PRINT \"PIENSO\": NEXT i"))));
    }
}

TEST_CASE("start_keys get past a menu") {
    TapeSetup setup = setup_for(basic_tape(mirror_program(R"(1 PRINT "1 INSTRUCCIONES  2 JUGAR": PAUSE 0
                                                             2 IF INKEY$<>"2" THEN GO TO 1
                                                             3 INPUT "NOMBRE";n$: IF n$<>"Ana M." THEN STOP)")));
    const std::string unaided = told(Operator(setup).begin_game(1));
    CHECK(mentions(unaided, "protocol: it waits for a key but has shown no \"SECUENCIA GENERADA\""));
    CHECK(mentions(unaided, "start_keys"));
    setup.start_keys = "2Ana M.\n";
    require_mirror_play(setup);
}

TEST_CASE("clue_style says how a clue is typed") {
    const auto require_style = [](const std::string& style, const std::string& changes) {
        INFO(style << changes);
        TapeSetup setup = setup_for(basic_tape(mirror_program(changes)));
        setup.clue_style = clue_style_named(style);
        require_mirror_play(setup);
    };
    const std::string two_inputs = "110 INPUT \"H\";h,\"M\";m\n 120 IF h<>1 OR m<>2 THEN STOP";
    require_style("h-then-m", two_inputs);
    require_style("m-then-h", counting_keys + R"(110 LET n=1: PRINT "M?": GO SUB 1000: LET m=VAL a$
                                                 120 PRINT "H?": GO SUB 1000: IF m<>2 OR a$<>"1" THEN STOP
                                                 1010 PAUSE 0: LET k$=INKEY$)");
    require_style("mh", "110 INPUT p\n 120 IF p<>21 THEN STOP");

    Operator unaided(setup_for(basic_tape(mirror_program(two_inputs))));
    unaided.begin_game(1);
    unaided.move({.side = starter});
    CHECK(mentions(told(unaided.move({.clue = Clue{1, 2}, .guess = code("12345")})), "protocol: it asks for a number"));
}

TEST_CASE("the short style leaves out a zero") {
    using Entries = std::vector<std::string>;
    const ClueStyle style = clue_style_named("short");
    CHECK(clue_entries({2, 0}, style) == Entries{"2H"});
    CHECK(clue_entries({0, 5}, style) == Entries{"5M"});
    CHECK(clue_entries({1, 1}, style) == Entries{"1H 1M"});
    CHECK(clue_entries({0, 0}, style) == Entries{"0"});
    CHECK(clue_entries({1, 3}, clue_style_named("hm")) == Entries{"13"});
}

TEST_CASE("a style may be a template") {
    using Entries = std::vector<std::string>;
    CHECK(clue_entries({1, 2}, clue_style_named("{h}H{m}M")) == Entries{"1H2M"});
    CHECK(clue_entries({0, 3}, clue_style_named("M={m}\nH={h}\n")) == Entries{"M=3", "H=0"});
    CHECK(clue_style_named("{m}\n{h}").value() == "m-then-h");
}

TEST_CASE("a style or a key that does not exist is refused") {
    for (const char* style :
         {"long", "{h}", "{h}{m}{h}", "{h}ñ{m}", "{h}{m}{x}", "{h}                           {m}"}) {
        CHECK_THROWS_AS(clue_style_named(style), InputError);
    }
    CHECK_THROWS_AS(check_start_keys("ñ"), InputError);
    CHECK_THROWS_AS(check_start_keys(std::string(101, 'a')), InputError);
    CHECK_NOTHROW(check_start_keys("2 Ana\n" + std::string(spectrum_symbols)));
}

TEST_CASE("a guess is typed digit by digit where each has its INPUT") {
    require_mirror_play(setup_for(basic_tape(
        mirror_program(R"(200 LET a$="": FOR i=1 TO 5: INPUT "CIFRA ";(i);"? ";d: LET a$=a$+STR$ d: NEXT i)"))));
}

/// The mirror, but taking any clue, as a rehearsal needs.
void require_play_with(const std::string& changes) {
    INFO(changes);
    require_mirror_play(setup_for(basic_tape(mirror_program("120 IF a$(2)+a$(5)<>\"HM\" THEN STOP\n" + changes))));
}

TEST_CASE("a program that counts keys in silence gets no ENTER") {
    require_play_with(counting_keys + R"(
        200 LET n=5: GO SUB 1000
        1010 IF INKEY$<>"" THEN GO TO 1010
        1020 LET k$=INKEY$: IF k$="" THEN GO TO 1020)");
}

TEST_CASE("the ENTER that ends an INPUT does not reach INKEY$") {
    require_play_with(R"(
        110 INPUT LINE a$
        120 LET a$=""
        200 IF a$="N" THEN LET a$=""
        201 LET k$=INKEY$: IF k$="" THEN GO TO 201
        202 IF INKEY$<>"" THEN GO TO 202
        203 LET a$=a$+k$: IF LEN a$<5 THEN GO TO 201)");
}

TEST_CASE("a pause on either side of the clue is found by rehearsal") {
    require_play_with(R"(105 INPUT "PULSA ENTER"; LINE k$)");
    require_play_with(R"(125 INPUT "PULSA ENTER"; LINE k$)");
}

TEST_CASE("the operator confirms what it typed") {
    require_play_with(R"x(115 INPUT "SEGURO (S/N)? "; LINE k$: IF k$<>"S" THEN GO TO 110)x");
    require_play_with(R"x(205 INPUT "ES CORRECTO (S/N)? "; LINE k$: IF k$<>"S" THEN GO TO 200)x");
}

TEST_CASE("the operator presses the key that a pause names") {
    require_play_with("245 PRINT \"PULSA ESPACIO\"\n 246 IF INKEY$<>\" \" THEN GO TO 246");
    require_play_with("5 PRINT \"PULSE C PARA EMPEZAR\"\n 6 IF INKEY$<>\"c\" THEN GO TO 6");
}

}  // namespace
}  // namespace arbitro::zx
