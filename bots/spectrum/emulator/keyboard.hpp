#pragma once

#include <array>

#include "bots/spectrum/emulator/machine.hpp"

namespace arbitro::zx {

/// The forty keys, as eight half-rows of five.
class Keyboard {
public:
    /// Holds down what types a letter, a digit, a space, '\n' or one of spectrum_symbols. Capitals take CAPS SHIFT
    /// if `shift_capitals`.
    void hold(char character, bool shift_capitals);
    void release() { *this = {}; }

    /// The character held, or 0.
    char held() const { return held_; }
    /// The five low bits of a port: 0 for a key that is down in a half-row that the port selects.
    Byte read(Word port) const;

private:
    void push(char key);

    std::array<Byte, 8> down_{};
    char held_ = 0;
};

}  // namespace arbitro::zx
