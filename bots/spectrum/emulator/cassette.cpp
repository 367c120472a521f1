#include "bots/spectrum/emulator/cassette.hpp"

#include <libspectrum.h>

#include "bots/spectrum/emulator/decoder.hpp"

namespace arbitro::zx {
namespace {

/// About ten times what fills the Spectrum's memory.
constexpr std::size_t max_pulses = 8'000'000;
constexpr std::size_t max_blocks = 100'000;

/// The child's exit status.
enum Decoded : int { whole = 0, malformed = 64, endless = 65 };

template <typename Items>
void send_items(std::FILE* out, const Items& items) {
    const std::size_t count = items.size();
    std::fwrite(&count, sizeof count, 1, out);
    if (count > 0) std::fwrite(items.data(), sizeof items[0], count, out);
}

template <typename Items>
bool receive_items(std::FILE* in, Items& items) {
    std::size_t count = 0;
    if (std::fread(&count, sizeof count, 1, in) != 1 || count > max_pulses) return false;
    items.resize(count);
    return std::fread(items.data(), sizeof items[0], count, in) == count;
}

bool level_after(bool level, int flags) {
    if ((flags & LIBSPECTRUM_TAPE_FLAGS_NO_EDGE) != 0) return level;
    if ((flags & LIBSPECTRUM_TAPE_FLAGS_LEVEL_LOW) != 0) return false;
    return (flags & LIBSPECTRUM_TAPE_FLAGS_LEVEL_HIGH) != 0 || !level;
}

std::string_view standard_bytes(libspectrum_tape_block* block) {
    if (libspectrum_tape_block_type(block) != LIBSPECTRUM_TAPE_BLOCK_ROM) return {};
    return {reinterpret_cast<const char*>(libspectrum_tape_block_data(block)),
            libspectrum_tape_block_data_length(block)};
}

Decoded send_blocks(std::string_view image, std::FILE* out) {
    libspectrum_tape* tape = libspectrum_tape_alloc();
    const auto type = image.starts_with("ZXTape!") ? LIBSPECTRUM_ID_TAPE_TZX : LIBSPECTRUM_ID_TAPE_TAP;
    const auto* data = reinterpret_cast<const libspectrum_byte*>(image.data());
    if (libspectrum_tape_read(tape, data, image.size(), type, nullptr) != LIBSPECTRUM_ERROR_NONE) return malformed;
    if (libspectrum_tape_present(tape) == 0) return whole;

    bool level = false;
    std::size_t edges = 0;
    for (std::size_t blocks = 0; blocks < max_blocks; ++blocks) {
        const std::string_view bytes = standard_bytes(libspectrum_tape_current_block(tape));
        std::vector<Cassette::Pulse> pulses;
        int flags = 0;
        while ((flags & LIBSPECTRUM_TAPE_FLAGS_BLOCK) == 0) {
            libspectrum_dword ticks = 0;
            if (libspectrum_tape_get_next_edge(&ticks, &flags, tape) != LIBSPECTRUM_ERROR_NONE) return malformed;
            if (++edges > max_pulses) return endless;
            level = level_after(level, flags);
            if (ticks > 0) pulses.push_back({ticks & 0x7FFF'FFFFU, level});
        }
        if (!pulses.empty()) {
            send_items(out, pulses);
            send_items(out, bytes);
        }
        if ((flags & LIBSPECTRUM_TAPE_FLAGS_TAPE) != 0) return whole;
    }
    return endless;
}

}  // namespace

Cassette Cassette::decode(std::string_view image) {
    Cassette cassette;
    const auto receive_blocks = [&cassette](std::FILE* in) {
        Block block;
        while (receive_items(in, block.pulses) && receive_items(in, block.bytes) && !block.pulses.empty()) {
            cassette.blocks.push_back(block);
        }
    };
    const int result = decode_apart(image, send_blocks, receive_blocks);
    if (result == endless) throw BadTape("it is far too long, or never ends");
    if (result != whole) throw BadTape("the image is cut short, damaged, or neither TAP nor TZX");
    return cassette;
}

}  // namespace arbitro::zx
