#include "tests/spectrum/workshop.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

#include "protocol/text.hpp"

namespace arbitro::zx {
namespace {

std::string bytes_of(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot read " + path.string());
    return (std::ostringstream() << file.rdbuf()).str();
}

/// `command` reads the file "source" and writes the file "product".
std::string product_of(const std::string& command, const std::string& source) {
    std::string folder = std::filesystem::temp_directory_path() / "arbitro-tape-XXXXXX";
    REQUIRE(mkdtemp(folder.data()) != nullptr);
    std::ofstream(folder + "/source") << source << '\n';
    REQUIRE(std::system(fmt::format("cd '{}' && {}", folder, command).c_str()) == 0);
    std::string product = bytes_of(folder + "/product");
    std::filesystem::remove_all(folder);
    return product;
}

}  // namespace

std::string basic_tape(const std::string& lines, const std::string& options) {
    std::map<int, std::string> numbered;
    std::istringstream in(lines);
    for (std::string line; std::getline(in, line);) {
        if (!trim(line).empty()) numbered[std::stoi(line)] = trim(line);
    }
    std::string source;
    for (const auto& [number, line] : numbered) source += line + '\n';
    return product_of(fmt::format("zmakebas {} -o product source", options), source);
}

std::string assembled(const std::string& source, const std::string& options) {
    return product_of(fmt::format("pasmo {} source product", options), source);
}

std::string our_tape(const std::string& name) {
    return bytes_of(ARBITRO_TAPES "/" + name + ".tap");
}

std::string mirror_program(const std::string& changes) {
    return R"(
        10 LET s$="38172": LET g$="24689"
        20 PRINT "SECUENCIA GENERADA: ";s$
        30 PRINT "COMIENZO YO A JUGAR (S/N): ?": LET n=1: GO SUB 1000
        40 IF a$="N" THEN GO TO 200
        50 IF a$<>"S" THEN STOP
        100 PRINT "MI JUGADA ES ";g$
        110 PRINT "DAME LA PISTA": LET n=5: GO SUB 1000
        120 IF a$<>"1H 2M" THEN STOP
        200 PRINT "TU JUGADA": LET n=5: GO SUB 1000
        210 LET h=0: LET m=0: LET g$=""
        220 FOR i=1 TO 5: LET c$=a$(i): LET g$=c$+g$: LET m=m+(c$=s$(i))
        230 LET h=h+(c$="3" OR c$="8" OR c$="1" OR c$="7" OR c$="2"): NEXT i: LET h=h-m
        240 PRINT "TIENES ";h;"H ";m;"M"
        250 GO TO 100
        1000 INPUT LINE a$: RETURN
    )" + changes;
}

std::string listening_program(const std::string& changes) {
    return R"(
        10 LET s$="38172": LET g$="24689": LET t=0
        20 PRINT "SECUENCIA GENERADA: ";s$
        30 INPUT "COMIENZO YO A JUGAR (S/N): ?"; LINE a$
        40 IF a$="N" OR a$="n" THEN GO TO 200
        100 LET t=t+1: GO SUB 1000: LET h=0: LET m=0: GO SUB 2000: IF m=5 THEN PRINT "GANO": STOP
        110 LET f$="123456789": FOR i=1 TO 5: LET f$(VAL g$(i))=" ": NEXT i: LET r$=""
        120 FOR i=1 TO 9: LET r$=r$+(f$(i) AND f$(i)<>" "): NEXT i
        130 LET r$=(g$(m+1 TO m+h)+r$+"0")( TO 5-m): LET g$=g$( TO m)+r$(5-m)+r$( TO 4-m)
        200 GO SUB 3000: LET x=0: LET y=0
        210 FOR i=1 TO LEN a$: LET c$=a$(i): LET y=y+(c$=s$(i))
        220 LET x=x+(c$="3" OR c$="8" OR c$="1" OR c$="7" OR c$="2"): NEXT i: LET x=x-y
        230 GO SUB 4000: GO TO 100
        1000 PRINT "MI JUGADA ES ";g$
        1999 RETURN
        2000 INPUT "PISTA: "; LINE a$: GO SUB 5000
        2999 RETURN
        3000 INPUT "TU JUGADA: "; LINE a$
        3999 RETURN
        4000 PRINT "TIENES ";x;"H ";y;"M"
        4999 RETURN
        5000 FOR i=2 TO LEN a$: IF a$(i)="H" THEN LET h=VAL a$(i-1)
        5010 IF a$(i)="M" THEN LET m=VAL a$(i-1)
        5020 NEXT i: RETURN
        6000 IF INKEY$<>"" THEN GO TO 6000
        6010 LET k$=INKEY$: IF k$="" THEN GO TO 6010
        6020 RETURN
        7000 LET a$=""
        7010 GO SUB 6000: IF k$=CHR$ 13 THEN PRINT : RETURN
        7020 PRINT k$;: LET a$=a$+k$: GO TO 7010
    )" + changes;
}

TapeSetup setup_for(std::string tape) {
    const std::chrono::seconds limit(10);
    const char* own_rom = std::getenv("ARBITRO_TEST_ROM");
    return {.move_time = limit,
            .start_time = limit,
            .rom = bytes_of(own_rom != nullptr ? own_rom : "/usr/share/spectrum-roms/opense.rom"),
            .tape = std::move(tape)};
}

std::string told(const TapeReport& report) {
    std::string text;
    if (report.clue) text += report.clue->text() + ' ';
    if (report.code) text += report.code->text();
    if (report.fault) text += fmt::format("{}: {}", name_of(report.fault->kind), report.fault->detail);
    return text;
}

void require_mirror_play(const TapeSetup& setup) {
    std::string transcript;
    const auto require = [&transcript](const TapeReport& report, const std::string& expected) {
        transcript += report.transcript;
        INFO(transcript);
        REQUIRE(told(report) == expected);
    };
    Operator op(setup);
    const Clue clue{.heridos = 1, .muertos = 2};
    require(op.begin_game(1), "38172");
    require(op.move({.side = starter}), "24689");
    require(op.move({.clue = clue, .guess = code("12345")}), "3H 0M 54321");
    require(op.move({.clue = clue, .guess = code("38291")}), "2H 2M 19283");
    require(op.begin_game(2), "38172");
    require(op.move({.side = second, .guess = code("45691")}), "1H 0M 19654");
    // Its guess is now one that the opponent has made, and then its own secret: neither is a mere mention.
    require(op.move({.clue = clue, .guess = code("19654")}), "1H 0M 45691");
    require(op.move({.clue = clue, .guess = code("27183")}), "4H 1M 38172");
}

void require_listening_play(const TapeSetup& setup) {
    Operator op(setup);
    for (const Side side : both_sides) {
        TapeReport report = op.begin_game(1);
        std::string transcript = report.transcript;
        const auto play = [&](const Prompt& prompt) {
            const std::optional<Code> last = report.code;
            report = op.move(prompt);
            transcript += report.transcript;
            INFO(transcript << told(report));
            REQUIRE(report.code);
            if (prompt.guess) REQUIRE(report.clue == score(code("38172"), *prompt.guess));
            if (prompt.clue) REQUIRE(score(*report.code, *last) == *prompt.clue);
        };
        REQUIRE(told(report) == "38172");
        play({.side = side, .guess = side == second ? std::optional(code("45691")) : std::nullopt});
        play({.clue = Clue{2, 1}, .guess = code("12345")});
        play({.clue = Clue{3, 0}, .guess = code("38291")});
        play({.clue = Clue{0, 2}, .guess = code(side == second ? "38172" : "38965")});
    }
}

}  // namespace arbitro::zx
