#include "bots/spectrum/emulator/page.hpp"

#include "protocol/text.hpp"

namespace arbitro::zx {
namespace {

/// A page that outgrows four of these loses the second: a move's clue comes at its start and its guess at its end.
constexpr std::ptrdiff_t page_quarter = 2048;

}  // namespace

void Page::print(char character, Place place, const Memory& memory, Ticks time) {
    if (next_) {
        const bool wrapped = next_->column > screen_columns;
        const int column = wrapped ? 1 : next_->column;
        if (place.lower_screen != next_->lower_screen || place.column < column ||
            (!wrapped && place.line != next_->line)) {
            strokes_.push_back({.character = '\n', .time = time});
        } else if (place.column > column) {
            strokes_.push_back({.character = ' ', .time = time});
        }
    }
    Stroke stroke{.character = character >= ' ' && character <= '~' ? character : ' ', .time = time};
    if (const int cell = place.line * screen_columns + place.column;
        !place.lower_screen && !place.scrolls && cell >= 0 && cell < screen_cells) {
        stroke.cell = cell;
        if (is_digit(character)) stroke.covers = character_in(memory, cell);
    }
    strokes_.push_back(stroke);
    next_ = place;
    ++next_->column;
    if (place.scrolls) --next_->line;

    if (std::ssize(strokes_) > 4 * page_quarter) {
        const auto cut = strokes_.begin() + page_quarter;
        *cut = {.character = '\n', .time = cut->time};
        strokes_.erase(cut + 1, cut + page_quarter);
    }
}

// A digit that is printed by itself over another, as a tally or a spinning wheel does, takes its place in the text.
TimedText Page::printed() const {
    TimedText all;
    std::array<std::optional<std::size_t>, screen_cells> place_of{};
    for (std::size_t at = 0; at < strokes_.size(); ++at) {
        const Stroke& stroke = strokes_[at];
        if (stroke.cell >= 0) {
            std::optional<std::size_t>& place = place_of[stroke.cell];
            const Stroke* next = at + 1 < strokes_.size() ? &strokes_[at + 1] : nullptr;
            const bool by_itself =
                at > 0 && strokes_[at - 1].cell < 0 && (next == nullptr || next->cell < 0 || !place_of[next->cell]);
            if (by_itself && place && is_digit(stroke.covers) && all.text[*place] == stroke.covers) {
                all.text[*place] = stroke.character;
                all.times[*place] = stroke.time;
                if (*place + 2 == all.text.size()) {  // The cursor is back where it was.
                    all.text.pop_back();
                    all.times.pop_back();
                }
                continue;
            }
            place = all.text.size();
        }
        all.add(stroke.character, stroke.time);
    }
    return all;
}

TimedText Page::read(const Memory& memory) const {
    TimedText all = printed();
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
