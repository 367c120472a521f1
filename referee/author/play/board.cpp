#include "referee/author/play/board.hpp"

#include <cmath>

#include "base/table.hpp"
#include "base/unicode.hpp"
#include "bots/solver/advice.hpp"
#include "referee/author/play/phrases.hpp"

namespace arbitro::play {
namespace {

std::string times(std::size_t count, std::string_view piece) {
    std::string text;
    while (count-- > 0) text += piece;
    return text;
}

/// Coloured text that knows how wide it is.
struct BoardCell {
    std::string text;
    std::size_t width = 0;
};

//     ┌─────┬─────────────────────────────────┬─────────────────────────────────┐
//     │     │ You                   remaining │ Computer              remaining │
//     ├─────┼─────────────────────────────────┼─────────────────────────────────┤
//     │     │                          15,120 │                          15,120 │
//     │   1 │ 12345  2H 1M  ●○○··       2,160 │ 67891  ?                        │
//     └─────┴─────────────────────────────────┴─────────────────────────────────┘
class BoardPainter {
public:
    BoardPainter(const Race& race, const BoardStyle& style, const BoardMarks& marks)
        : race_(race), style_(style), marks_(marks) {}

    std::string paint() const {
        std::string text =
            rule("┌", "┬", "┐") + row("", heading(phrases::you), heading(phrases::the_computer)) + rule("├", "┼", "┤");
        if (style_.remaining) text += row("", with_count({}, person, 0), with_count({}, computer, 0));
        for (std::size_t index = 0; index < rows(); ++index) {
            text += row(std::to_string(index + 1), guess_cell(person, index), guess_cell(computer, index));
        }
        return text + rule("└", "┴", "┘");
    }

private:
    std::size_t rows() const {
        const std::size_t waiting = marks_.over || !marks_.wrong.empty() ? 0 : race_.guesses(race_.turn()).size() + 1;
        return std::max({race_.guesses(person).size(), race_.guesses(computer).size(), waiting});
    }

    std::size_t panel_width() const { return 2 * race_.variant().length() + (style_.remaining ? 20 : 11); }

    void add(BoardCell& cell, std::string_view text, Ink ink = Ink::plain) const {
        if (!text.empty()) cell.text += inked(text, ink, style_.colour);
        cell.width += display_width(text);
    }

    BoardCell ending_in(BoardCell cell, std::string_view text, Ink ink) const {
        add(cell, times(panel_width() - cell.width - display_width(text), " "));
        add(cell, text, ink);
        return cell;
    }

    BoardCell with_count(BoardCell cell, Player player, std::size_t guesses) const {
        const int count = race_.remaining(player)[guesses];
        return ending_in(std::move(cell), style_.language.count(count), count == 0 ? Ink::red : Ink::dim);
    }

    BoardCell heading(const Phrase& name) const {
        BoardCell cell;
        add(cell, style_.language(name), Ink::bold);
        return style_.remaining ? ending_in(cell, style_.language(phrases::remaining), Ink::dim) : cell;
    }

    BoardCell guess_cell(Player player, std::size_t index) const {
        const std::vector<Turn>& guesses = race_.guesses(player);
        BoardCell cell;
        if (player == computer && index == guesses.size() && marks_.unanswered) {
            add(cell, marks_.unanswered->text() + "  ?", Ink::bold);
        }
        if (index >= guesses.size()) return cell;

        const auto& [guess, clue] = guesses[index];
        const bool wrong = player == computer && std::ranges::count(marks_.wrong, index) > 0;
        const bool hit = race_.variant().is_hit(clue);
        add(cell, guess.text() + "  " + clue.text(), wrong ? Ink::red : hit ? Ink::green : Ink::plain);
        add(cell, "  ");
        add(cell, times(clue.muertos, "●"), Ink::green);
        add(cell, times(clue.heridos, "○"), Ink::yellow);
        add(cell, times(guess.length() - clue.muertos - clue.heridos, "·"), Ink::dim);
        if (wrong) add(cell, " ←", Ink::red);
        return style_.remaining ? with_count(cell, player, index + 1) : cell;
    }

    std::string row(std::string_view number, const BoardCell& left, const BoardCell& right) const {
        const std::string bar = inked("│", Ink::dim, style_.colour);
        const auto panel = [&](const BoardCell& cell) {
            return ' ' + ending_in(cell, "", Ink::plain).text + ' ' + bar;
        };
        return fmt::format("{0} {1:>3} {0}{2}{3}\n", bar, number, panel(left), style_.solo ? "" : panel(right));
    }

    std::string rule(std::string_view left, std::string_view middle, std::string_view right) const {
        const std::string panels = times(style_.solo ? 1 : 2, std::string(middle) + times(panel_width() + 2, "─"));
        return inked(fmt::format("{}─────{}{}", left, panels, right), Ink::dim, style_.colour) + '\n';
    }

    const Race& race_;
    const BoardStyle& style_;
    const BoardMarks& marks_;
};

}  // namespace

std::string board_text(const Race& race, const BoardStyle& style, const BoardMarks& marks) {
    return BoardPainter(race, style, marks).paint();
}

std::string review_text(const Race& race, const BoardStyle& style) {
    const Language& language = style.language;
    Table table({{"#", true},
                 {language(phrases::review_codes), true},
                 {language(phrases::review_guess)},
                 {language(phrases::review_left), true},
                 {language(phrases::review_best)},
                 {language(phrases::review_left), true},
                 {language(phrases::review_quality), true},
                 {language(phrases::review_note)}});
    const solver::Adviser adviser(race.space());
    const solver::History guesses = race.guesses(person);
    for (std::size_t index = 0; index < guesses.size(); ++index) {
        const solver::Review review = adviser.review(guesses.first(index), guesses[index].guess);
        // Rounded down, so that 100% means the best.
        const auto percent = static_cast<int>(std::floor(review.quality * 100));
        table.add_row(
            {std::to_string(index + 1), language.count(review.codes_before), review.played.guess.text(),
             language.tenths(review.played.mean_left), review.best.guess.text(), language.tenths(review.best.mean_left),
             fmt::format("{}%", percent), review.played.may_hit ? "" : language(phrases::could_not_hit)},
            percent >= 95   ? Ink::green
            : percent >= 60 ? Ink::plain
                            : Ink::red);
    }
    return table.text(style.colour);
}

}  // namespace arbitro::play
