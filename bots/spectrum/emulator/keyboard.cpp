#include "bots/spectrum/emulator/keyboard.hpp"

#include <cctype>

#include "bots/spectrum/link/tape_link.hpp"

namespace arbitro::zx {
namespace {

constexpr char caps_shift = '^';
constexpr char symbol_shift = '$';
constexpr std::string_view key_matrix = "^ZXCVASDFGQWERT1234509876POIUY\nLKJH $MNB";

}  // namespace

void Keyboard::hold(char character, bool shift_capitals) {
    release();
    held_ = character;
    if (const std::size_t symbol = spectrum_symbols.find(character); symbol != std::string_view::npos) {
        push(symbol_shift);
        push(spectrum_symbol_keys[symbol]);
        return;
    }
    if (shift_capitals && std::isupper(character) != 0) push(caps_shift);
    push(static_cast<char>(std::toupper(character)));
}

void Keyboard::push(char key) {
    const std::size_t place = key_matrix.find(key);
    down_.at(place / 5) |= 1 << place % 5;
}

Byte Keyboard::read(Word port) const {
    Byte keys = 0;
    for (std::size_t row = 0; row < down_.size(); ++row) {
        if ((port & 0x100 << row) == 0) keys |= down_[row];
    }
    return ~keys & 0x1F;
}

}  // namespace arbitro::zx
