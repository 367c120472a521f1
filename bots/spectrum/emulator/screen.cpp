#include "bots/spectrum/emulator/screen.hpp"

#include <png.h>

#include <vector>

#include "bots/spectrum/emulator/rom.hpp"
#include "protocol/errors.hpp"

namespace arbitro::zx {
namespace {

constexpr int picture_width = 320;
constexpr int picture_height = 240;
constexpr int border_left = 32;
constexpr int border_top = 24;

/// The eight bytes from `first` on, `step` apart, as one number.
std::uint64_t shape_at(const Memory& memory, int first, int step) {
    std::uint64_t shape = 0;
    for (int line = 0; line < 8; ++line) shape = shape << 8 | memory[static_cast<Word>(first + line * step)];
    return shape;
}

/// The address of a cell's top line; each further line is 256 bytes on.
int top_of(int cell) {
    return ram_start | (cell & 0x300) << 3 | (cell & 0xFF);
}

/// Eight colours (bits: green, red, blue), and then the same eight bright.
std::vector<Byte> spectrum_palette() {
    std::vector<Byte> palette;
    for (int colour = 0; colour < 16; ++colour) {
        const Byte strength = colour < 8 ? 0xD7 : 0xFF;
        for (const int gun : {2, 4, 1}) palette.push_back((colour & gun) != 0 ? strength : 0);
    }
    return palette;
}

}  // namespace

char character_in(const Memory& memory, int cell) {
    const std::uint64_t shape = shape_at(memory, top_of(cell), 256);
    if (shape == 0 || ~shape == 0) return ' ';
    for (const Word font : {word_at(memory, sysvar::chars), rom::font}) {
        for (char character = '!'; character <= '~'; ++character) {
            const std::uint64_t glyph = shape_at(memory, font + 8 * character, 1);
            if (glyph == shape || glyph == ~shape) return character;
        }
    }
    return ' ';
}

std::string picture_of(const Machine::Board& board) {
    std::vector<Byte> pixels(picture_width * picture_height, board.border);
    for (int cell = 0; cell < screen_cells; ++cell) {
        const Byte attribute = board.memory[attributes_start + cell];
        const int bright = attribute >> 3 & 8;
        const std::uint64_t shape = shape_at(board.memory, top_of(cell), 256);
        for (int dot = 0; dot < 64; ++dot) {
            const int x = border_left + cell % screen_columns * 8 + dot % 8;
            const int y = border_top + cell / screen_columns * 8 + dot / 8;
            const bool ink = (shape >> (63 - dot) & 1) != 0;
            pixels[y * picture_width + x] = bright | ((ink ? attribute : attribute >> 3) & 7);
        }
    }

    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = picture_width,
                    .height = picture_height,
                    .format = PNG_FORMAT_RGB_COLORMAP,
                    .colormap_entries = 16};
    // Two pixels go to a byte, so this is room enough for a picture that does not compress at all.
    std::string file(pixels.size(), '\0');
    png_alloc_size_t size = file.size();
    if (png_image_write_to_memory(&image, file.data(), &size, 0, pixels.data(), 0, spectrum_palette().data()) == 0) {
        throw MachineError(std::string("cannot make a picture of the screen: ") + image.message);
    }
    file.resize(size);
    return file;
}

}  // namespace arbitro::zx
