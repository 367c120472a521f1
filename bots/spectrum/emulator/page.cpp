#include "bots/spectrum/emulator/page.hpp"

namespace arbitro::zx {
namespace {

/// A page that outgrows four of these loses the second: a move's clue comes at its start and its guess at its end.
constexpr std::ptrdiff_t page_quarter = 2048;

}  // namespace

void Page::print(char character, Place place, Ticks time) {
    if (next_) {
        const bool wrapped = next_->column > screen_columns;
        const int column = wrapped ? 1 : next_->column;
        if (place.lower_screen != next_->lower_screen || place.column < column ||
            (!wrapped && place.line != next_->line)) {
            printed_.add('\n', time);
        } else if (place.column > column) {
            printed_.add(' ', time);
        }
    }
    printed_.add(character >= ' ' && character <= '~' ? character : ' ', time);
    next_ = place;
    ++next_->column;
    if (place.scrolls) --next_->line;

    if (std::ssize(printed_.text) > 4 * page_quarter) {
        printed_.text.replace(page_quarter, page_quarter, "\n");
        const auto cut = printed_.times.begin() + page_quarter;
        printed_.times.erase(cut + 1, cut + page_quarter);
    }
}

TimedText Page::read(const Memory& memory) const {
    TimedText all = printed_;
    int previous = -1;
    for (int cell = 0; cell < screen_cells; ++cell) {
        const char character = drawn_at_[cell] ? character_in(memory, cell) : ' ';
        if (character == ' ') continue;
        if (previous < 0 || cell / screen_columns != previous / screen_columns) {
            all.add('\n', *drawn_at_[cell]);
        } else if (cell > previous + 1) {
            all.add(' ', *drawn_at_[cell]);
        }
        all.add(character, *drawn_at_[cell]);
        previous = cell;
    }
    return all;
}

std::string text_on_screen(const Memory& memory) {
    std::string text;
    for (int cell = 0; cell < screen_cells; ++cell) {
        text += character_in(memory, cell);
        if ((cell + 1) % screen_columns == 0) text += '\n';
    }
    return text;
}

}  // namespace arbitro::zx
