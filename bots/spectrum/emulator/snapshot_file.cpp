#include "bots/spectrum/emulator/snapshot_file.hpp"

#include <fmt/format.h>
#include <libspectrum.h>

#include <algorithm>

#include "bots/spectrum/emulator/cassette.hpp"
#include "bots/spectrum/emulator/decoder.hpp"

namespace arbitro::zx {
namespace {

/// What the child sends.
struct SavedMachine {
    libspectrum_machine model = LIBSPECTRUM_MACHINE_UNKNOWN;
    bool in_another_rom = false;
    Machine::State state;
};

libspectrum_id_t snapshot_type(std::string_view extension) {
    if (extension == "z80") return LIBSPECTRUM_ID_SNAPSHOT_Z80;
    if (extension == "sna") return LIBSPECTRUM_ID_SNAPSHOT_SNA;
    return extension == "szx" ? LIBSPECTRUM_ID_SNAPSHOT_SZX : LIBSPECTRUM_ID_UNKNOWN;
}

void copy_registers(libspectrum_snap* snap, Machine::State& state) {
    auto& to = state.registers;
    to[regAF] = libspectrum_snap_a(snap) << 8 | libspectrum_snap_f(snap);
    to[regAF_] = libspectrum_snap_a_(snap) << 8 | libspectrum_snap_f_(snap);
    to[regBC] = libspectrum_snap_bc(snap);
    to[regBC_] = libspectrum_snap_bc_(snap);
    to[regDE] = libspectrum_snap_de(snap);
    to[regDE_] = libspectrum_snap_de_(snap);
    to[regHL] = libspectrum_snap_hl(snap);
    to[regHL_] = libspectrum_snap_hl_(snap);
    to[regIX] = libspectrum_snap_ix(snap);
    to[regIY] = libspectrum_snap_iy(snap);
    to[regPC] = libspectrum_snap_pc(snap);
    to[regSP] = libspectrum_snap_sp(snap);
    to[regI] = libspectrum_snap_i(snap);
    to[regR] = to[regR7] = libspectrum_snap_r(snap);
    to[regIM] = std::min<int>(libspectrum_snap_im(snap), 2);
    to[regIFF1] = libspectrum_snap_iff1(snap) != 0 ? 1 : 0;
    to[regIFF2] = libspectrum_snap_iff2(snap) != 0 ? 1 : 0;
}

/// The child's exit status.
int send_machine(std::string_view image, libspectrum_id_t type, std::FILE* out) {
    libspectrum_snap* snap = libspectrum_snap_alloc();
    const auto* data = reinterpret_cast<const libspectrum_byte*>(image.data());
    if (libspectrum_snap_read(snap, data, image.size(), type, nullptr) != LIBSPECTRUM_ERROR_NONE) return 1;

    SavedMachine saved{libspectrum_snap_machine(snap)};
    for (const auto paged : {libspectrum_snap_interface1_paged, libspectrum_snap_beta_paged,
                             libspectrum_snap_plusd_paged, libspectrum_snap_disciple_paged, libspectrum_snap_opus_paged,
                             libspectrum_snap_divide_paged, libspectrum_snap_multiface_paged}) {
        saved.in_another_rom = saved.in_another_rom || paged(snap) != 0;
    }
    copy_registers(snap, saved.state);
    Machine::Board& board = saved.state.board;
    board.now = Ticks(libspectrum_snap_tstates(snap)) % frame_time;
    board.border = libspectrum_snap_out_ula(snap) & 7;
    // libspectrum numbers the pages as a 128K does. A 16K has only the first.
    auto place = board.memory.begin();
    for (const int number : {5, 2, 0}) {
        const libspectrum_byte* page = libspectrum_snap_pages(snap, number);
        if (page == nullptr && (number == 5 || saved.model != LIBSPECTRUM_MACHINE_16)) return 1;
        place += ram_start;
        if (page != nullptr) std::copy_n(page, ram_start, place);
    }
    std::fwrite(&saved, sizeof saved, 1, out);
    return 0;
}

}  // namespace

bool is_snapshot_extension(std::string_view extension) {
    return snapshot_type(extension) != LIBSPECTRUM_ID_UNKNOWN;
}

Machine::State decode_snapshot(std::string_view image, std::string_view extension) {
    // Assembly language goes by the name .z80 too, and a .z80 snapshot has no signature.
    if (!image.empty() && image.find('\0') == std::string_view::npos) {
        throw BadTape("it is text, and no snapshot: source must be assembled first");
    }
    SavedMachine saved;
    bool received = false;
    const int result = decode_apart(
        image,
        [&](std::string_view bytes, std::FILE* out) { return send_machine(bytes, snapshot_type(extension), out); },
        [&](std::FILE* in) { received = std::fread(&saved, sizeof saved, 1, in) == 1; });
    if (result != 0 || !received) {
        throw BadTape(fmt::format("the image is cut short, damaged, or no .{} snapshot", extension));
    }
    constexpr std::array models{LIBSPECTRUM_MACHINE_48, LIBSPECTRUM_MACHINE_48_NTSC, LIBSPECTRUM_MACHINE_16};
    if (std::ranges::count(models, saved.model) == 0) {
        // A .sna file does not say which machine of 128K it is of.
        throw BadTape(fmt::format("it is a snapshot of a {}; save it again with the emulator set to a Spectrum 48K",
                                  extension == "sna" ? "Spectrum 128K" : libspectrum_machine_name(saved.model)));
    }
    if (saved.in_another_rom) {
        throw BadTape("it was saved while an interface had its own ROM paged in; save it again without the interface");
    }
    return saved.state;
}

}  // namespace arbitro::zx
