// Snapshots, as other emulators save them.

#include <libspectrum.h>

#include "bots/spectrum/operator/loading.hpp"
#include "protocol/random.hpp"
#include "tests/spectrum/workshop.hpp"

namespace arbitro::zx {
namespace {

/// A .sna file of the machine once it has loaded the tape and first waits for a key.
std::string saved_after_loading(const std::string& tape) {
    const Cassette cassette = Cassette::decode(tape);
    Spectrum spectrum(setup_for("").rom, cassette);
    spectrum.restore(load(spectrum, cassette));
    while (spectrum.wait() == Wait::none) spectrum.step();

    auto [board, registers, halted] = spectrum.save().machine;
    registers[regSP] -= 2;
    board.memory[registers[regSP]] = registers[regPC] & 0xFF;
    board.memory[registers[regSP] + 1] = registers[regPC] >> 8;
    std::string file(1, static_cast<char>(registers[regI]));
    for (const Z80_REG_T name :
         {regHL_, regDE_, regBC_, regAF_, regHL, regDE, regBC, regIY, regIX, regR, regAF, regSP}) {
        const int value = name == regR ? registers[regIFF2] << 2 : registers[name];
        file += {static_cast<char>(value), static_cast<char>(value >> 8)};
    }
    file += {static_cast<char>(registers[regIM]), static_cast<char>(board.border)};
    return file.append(board.memory.begin() + ram_start, board.memory.end());
}

std::string converted(const std::string& sna, libspectrum_id_t type, void (*change)(libspectrum_snap*) = nullptr) {
    libspectrum_snap* snap = libspectrum_snap_alloc();
    REQUIRE(libspectrum_snap_read(snap, reinterpret_cast<const Byte*>(sna.data()), sna.size(),
                                  LIBSPECTRUM_ID_SNAPSHOT_SNA, nullptr) == LIBSPECTRUM_ERROR_NONE);
    if (change != nullptr) change(snap);
    Byte* bytes = nullptr;
    std::size_t size = 0;
    int losses = 0;
    REQUIRE(libspectrum_snap_write(&bytes, &size, &losses, snap, type, nullptr, 0) == LIBSPECTRUM_ERROR_NONE);
    std::string file(bytes, bytes + size);
    libspectrum_free(bytes);
    libspectrum_snap_free(snap);
    return file;
}

TapeSetup snapshot_setup(std::string image, const std::string& extension = "sna") {
    TapeSetup setup = setup_for(std::move(image));
    setup.tape_extension = extension;
    return setup;
}

std::string opening_of_snapshot(const std::string& image, const std::string& extension) {
    return told(Operator(snapshot_setup(image, extension)).begin_game(1));
}

TEST_CASE("a 48K snapshot plays, in each format") {
    const std::string sna = saved_after_loading(basic_tape(mirror_program("1 PRINT \"MASTERMIND\": PAUSE 0")));
    require_mirror_play(snapshot_setup(sna));
    require_mirror_play(snapshot_setup(converted(sna, LIBSPECTRUM_ID_SNAPSHOT_Z80), "z80"));
    require_mirror_play(snapshot_setup(converted(sna, LIBSPECTRUM_ID_SNAPSHOT_SZX), "szx"));
}

TEST_CASE("a snapshot that was saved in the editor is RUN") {
    require_mirror_play(
        snapshot_setup(saved_after_loading(basic_tape(mirror_program("1 GO TO 10\n 9999 STOP"), "-a 9999"))));
    CHECK(mentions(opening_of_snapshot(saved_after_loading(basic_tape("1 NEW")), "sna"), "no program is running"));
}

TEST_CASE("a snapshot that has drawn its secret starts again if it can") {
    Operator basic(snapshot_setup(saved_after_loading(our_tape("basic"))));
    CHECK(basic.begin_game(1).code.value() != basic.begin_game(2).code.value());

    Operator machine_code(snapshot_setup(saved_after_loading(our_tape("z80"))));
    const Code secret = machine_code.begin_game(1).code.value();
    CHECK(machine_code.move({.side = second, .guess = code("12345")}).clue == score(secret, code("12345")));
}

TEST_CASE("a snapshot that cannot play is told what is wrong with it") {
    const std::string sna = saved_after_loading(basic_tape(mirror_program()));
    const auto of_128k = [](libspectrum_snap* snap) { libspectrum_snap_set_machine(snap, LIBSPECTRUM_MACHINE_128); };
    const auto in_shadow_rom = [](libspectrum_snap* snap) {
        libspectrum_snap_set_interface1_active(snap, 1);
        libspectrum_snap_set_interface1_paged(snap, 1);
    };
    const auto z80 = LIBSPECTRUM_ID_SNAPSHOT_Z80;
    CHECK(mentions(opening_of_snapshot(converted(sna, z80, of_128k), "z80"), "a snapshot of a Spectrum 128K"));
    CHECK(mentions(opening_of_snapshot(sna + std::string(131103 - sna.size(), '\0'), "sna"), "Spectrum 128K"));
    CHECK(mentions(opening_of_snapshot(converted(sna, LIBSPECTRUM_ID_SNAPSHOT_SZX, in_shadow_rom), "szx"),
                   "an interface had its own ROM"));
    CHECK(mentions(opening_of_snapshot(sna.substr(0, 40000), "sna"), "cut short, damaged, or no .sna snapshot"));
    CHECK(mentions(opening_of_snapshot(sna, "szx"), "no .szx snapshot"));
    CHECK(mentions(opening_of_snapshot(" org 32768\n ret\n", "z80"), "it is text"));
    CHECK(mentions(opening_of_snapshot("", "z80"), "the image is empty"));

    TapeSetup setup = snapshot_setup(sna.substr(0, 100));
    setup.backup = basic_tape(mirror_program());
    CHECK(told(Operator(setup).begin_game(1)) == "38172");
}

TEST_CASE("no snapshot makes the machine fail") {
    const std::string sna = saved_after_loading(our_tape("z80"));
    Random random(1982);
    for (const auto& [type, extension] :
         {std::pair(LIBSPECTRUM_ID_SNAPSHOT_Z80, "z80"), std::pair(LIBSPECTRUM_ID_SNAPSHOT_SZX, "szx")}) {
        for (int round = 0; round < 10; ++round) {
            TapeSetup setup = snapshot_setup(converted(sna, type), extension);
            setup.start_time = setup.move_time = std::chrono::seconds(1);
            for (int hits = 0; hits < 3; ++hits) setup.tape[random.below(100)] = static_cast<char>(random.next());
            if (round % 4 == 0) setup.tape.resize(random.below(200));
            CHECK_NOTHROW(Operator(setup).begin_game(1));
        }
    }
}

}  // namespace
}  // namespace arbitro::zx
