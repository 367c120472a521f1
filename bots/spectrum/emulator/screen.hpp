#pragma once

#include <string>

#include "bots/spectrum/emulator/machine.hpp"

namespace arbitro::zx {

inline constexpr int screen_columns = 32;
inline constexpr int screen_cells = 24 * screen_columns;

/// The character cell, counted in reading order, that holds a byte of the screen's pixels.
constexpr int cell_of(Word address) {
    return (address & 0x1800) >> 3 | (address & 0xFF);
}

/// The character in a cell, plain or inverse, in the program's font or the ROM's. Anything else reads as a space.
char character_in(const Memory& memory, int cell);

/// The television's picture, 320 by 240 with its border, as a PNG file.
std::string picture_of(const Machine::Board& board);

}  // namespace arbitro::zx
