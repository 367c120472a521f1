// Loading: each kind of tape, and each kind of damage.

#include <fmt/format.h>

#include "protocol/errors.hpp"
#include "protocol/random.hpp"
#include "tests/spectrum/workshop.hpp"

namespace arbitro::zx {
namespace {

using namespace std::string_literals;

const std::string tzx_header = "ZXTape!\x1A\x01\x14";

std::string little_endian(std::size_t value, int bytes = 2) {
    std::string out;
    for (; bytes > 0; --bytes, value >>= 8) out += static_cast<char>(value);
    return out;
}

std::vector<std::string> blocks_of(const std::string& tap) {
    std::vector<std::string> blocks;
    for (std::size_t at = 0; at < tap.size(); at += 2 + blocks.back().size()) {
        blocks.push_back(tap.substr(at + 2, static_cast<Byte>(tap[at]) + 256 * static_cast<Byte>(tap[at + 1])));
    }
    return blocks;
}

std::string as_standard_blocks(const std::string& tap) {
    std::string out;
    for (const std::string& block : blocks_of(tap)) {
        out += '\x10' + little_endian(1000) + little_endian(block.size()) + block;
    }
    return out;
}

/// Blocks that give their own timing, so that a loader has to listen to them. The ROM's zero is 855 cycles.
std::string as_turbo_blocks(const std::string& tap, int zero) {
    std::string out;
    for (const std::string& block : blocks_of(tap)) {
        out += '\x11';
        for (const int value : {2168, 667, 735, zero, 2 * zero, 3223}) out += little_endian(value);
        out += '\x08' + little_endian(500) + little_endian(block.size(), 3) + block;
    }
    return out;
}

std::string opening_from(const std::string& tape, const std::optional<std::string>& backup = {}) {
    TapeSetup setup = setup_for(tape);
    setup.backup = backup;
    return told(Operator(setup).begin_game(1));
}

std::string z80_program(const std::string& options) {
    return assembled(" include \"" ARBITRO_SOURCE_DIR "/bots/spectrum/z80/bot.asm\"", options);
}

TEST_CASE("BASIC loads with or without autostart, from TAP or TZX") {
    const std::string tap = basic_tape(mirror_program(), "-a 1 -n 12345");
    CHECK(opening_from(tap) == "38172");
    CHECK(opening_from(basic_tape(mirror_program(), "")) == "38172");
    CHECK(opening_from(tzx_header + "\x30\x04"s + "hola" + as_standard_blocks(tap)) == "38172");
    CHECK(opening_from(tzx_header + as_turbo_blocks(tap, 855)) == "38172");
    CHECK(opening_from(tap + tap) == "38172");
}

/// The secret must follow the seed, so the snapshot was not too late, and come at once, so it was not too early.
void require_seeded_start(const std::string& tape) {
    Operator op(setup_for(tape));
    const TapeReport first = op.begin_game(1);
    INFO(told(first));
    REQUIRE(first.code);
    CHECK(first.time < std::chrono::milliseconds(500));
    CHECK(op.begin_game(2).code.value() != *first.code);
    CHECK(op.begin_game(1).code == first.code);
}

TEST_CASE("machine code loads with or without a loader") {
    require_seeded_start(our_tape("z80"));
    require_seeded_start(our_tape("z80") + our_tape("z80"));
    require_seeded_start(z80_program("--tzxbas"));
    require_seeded_start(z80_program("--tap"));
    require_seeded_start(basic_tape("1 CLEAR 32767: LOAD \"\" CODE : RANDOMIZE USR 32768", "") + z80_program("--tap"));
}

TEST_CASE("a turbo loader of the tape's own hears the signal") {
    // It times whole waves, by how often it can read the port: about 20 times for a zero, and 40 for a one.
    const std::string loader = assembled(R"(
            org 50000
    start:  di
            ld ix,32767         ; the flag byte falls just before the program
            ld de,2000
    leader: ld h,0
    tone:   call wave
            cp 80
            jr c,leader
            inc h
            jr nz,tone
    sync:   ld b,0
            call edge
            ld a,b
            cp 30
            jr nc,sync
            call edge
    byte:   ld l,1
    one:    call wave
            cp 30
            ccf
            rl l
            jr nc,one
            ld (ix+0),l
            inc ix
            dec de
            ld a,d
            or e
            jr nz,byte
            ei
            jp 32768
    wave:   ld b,0
            call edge
            call edge
            ld a,b
            ret
    edge:   inc b
            in a,(254)
            xor c
            and 40h
            jr z,edge
            xor c
            ld c,a
            ret
            end start)");
    std::string program = '\xFF' + z80_program("--bin");
    program.resize(2001);
    const std::string fast = as_turbo_blocks(little_endian(program.size()) + program, 420);

    require_seeded_start(tzx_header + as_standard_blocks(loader) + fast);
    CHECK(mentions(opening_from(loader), "the tape ended while the Spectrum was still loading"));
}

TEST_CASE("a damaged tape is a crash that says what is wrong") {
    const std::string tap = our_tape("z80");
    const std::string refusal = "crash: the tape does not load: ";
    const std::string damaged = refusal + "the image is cut short, damaged, or neither TAP nor TZX";
    CHECK(opening_from(tap.substr(0, tap.size() - 100)) == damaged);
    CHECK(opening_from("10 PRINT \"this is a listing\"\n") == damaged);
    CHECK(opening_from("") == refusal + "the image is empty");
    CHECK(opening_from(std::string(max_tape_size + 1, 'x')) == refusal + "the image is larger than 4MiB");
    CHECK(opening_from(tzx_header) == refusal + "there is no program on it");
    CHECK(opening_from(tap.substr(0, 21)) == refusal + "the tape ended while the Spectrum was still loading");

    std::string dropout = tap;
    dropout[tap.size() - 50] ^= 1;
    CHECK(mentions(opening_from(dropout), refusal + "it stopped with report R (Tape loading error)"));
}

TEST_CASE("the backup is used if the tape does not load, and only then") {
    const std::string good = basic_tape(mirror_program());
    CHECK(opening_from(good.substr(0, 100), good) == "38172");
    CHECK(opening_from(basic_tape("1 PAUSE 0: LOAD \"\" CODE"), good) == "38172");
    CHECK(mentions(opening_from(basic_tape("1 STOP"), good), "report 9"));
    CHECK(opening_from("", tzx_header) ==
          "crash: the tape does not load (the image is empty), nor does its backup (there is no program on it)");
}

TEST_CASE("no image makes the machine fail") {
    const std::string tzx = tzx_header + as_standard_blocks(our_tape("z80"));
    for (const std::string& block : {"\x23\x00\x00"s, "\x23\xFF\xFF"s, "\x23\x00\x70"s, "\x25"s,
                                     "\x35xxxxxxxxxxxxxxxx\xFF\xFF\xFF\xFF"s, "\x19\xFF\xFF\xFF\x7F"s + tzx}) {
        INFO(block.substr(0, 3));
        CHECK_NOTHROW(opening_from(tzx + block));
    }
    CHECK(mentions(opening_from(tzx + "\x23\x00\x00"s), "never ends"));

    Random random(1984);
    for (int round = 0; round < 40; ++round) {
        std::string mutant = tzx;
        for (int hits = 0; hits < 3; ++hits) mutant[10 + random.below(140)] = static_cast<char>(random.next());
        CHECK_NOTHROW(opening_from(mutant));
    }
}

TEST_CASE("no program makes the machine fail") {
    Random random(48);
    for (int round = 0; round < 20; ++round) {
        std::string noise = " org 32768\n";
        for (int i = 0; i < 200; ++i) noise += fmt::format(" db {}\n", random.below(256));
        TapeSetup setup = setup_for(assembled(noise, "--tap"));
        setup.start_time = std::chrono::seconds(2);
        Operator op(setup);
        CHECK(op.begin_game(1).fault);
        CHECK(op.last_screen({}).starts_with("\x89PNG"));
    }
}

TEST_CASE("a ROM that is not a Spectrum's is nobody's fault") {
    TapeSetup setup = setup_for(our_tape("z80"));
    setup.rom.assign(spectrum_rom_size, '\0');
    CHECK_THROWS_AS(Operator(setup).begin_game(1), MachineError);
}

}  // namespace
}  // namespace arbitro::zx
