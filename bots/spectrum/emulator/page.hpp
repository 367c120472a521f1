#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "bots/spectrum/emulator/screen.hpp"

namespace arbitro::zx {

/// Printable ASCII and line breaks, with the time at which each character appeared.
struct TimedText {
    std::string text;
    std::vector<Ticks> times;

    void add(char character, Ticks time) {
        text += character;
        times.push_back(time);
    }
};

/// All that a program has shown since the page was new. Text is caught in two ways: as the ROM prints it, which
/// sees what is wiped at once, and from the cells that the program drew by itself.
class Page {
public:
    /// The ROM's position for a character, before it wraps or scrolls: a column of 32 is the start of the next line.
    struct Place {
        bool lower_screen = false;
        int line = 0;
        int column = 0;
        bool scrolls = false;  ///< It is below the last line, and moves up with the screen.
    };

    /// `memory` is as it was before the character.
    void print(char character, Place place, const Memory& memory, Ticks time);
    void draw(int cell, Ticks time) { drawn_at_[cell] = time; }

    /// What was printed, and after it what was drawn.
    TimedText read(const Memory& memory) const;

private:
    struct Stroke {
        char character = ' ';
        char covers = ' ';  ///< For a digit, what its cell showed before.
        int cell = -1;      ///< None for a gap between characters, and in the lower screen.
        Ticks time{};
    };

    TimedText printed() const;

    std::vector<Stroke> strokes_;
    std::optional<Place> next_;
    std::array<std::optional<Ticks>, screen_cells> drawn_at_{};
};

/// The whole screen, a line of text for each of its lines.
std::string text_on_screen(const Memory& memory);

}  // namespace arbitro::zx
