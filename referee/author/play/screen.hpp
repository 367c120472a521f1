#pragma once

#include "base/console.hpp"
#include "referee/author/play/board.hpp"

namespace arbitro::play {

/// How a race is shown. Either a board, drawn afresh before each question with the latest notes under it, or plain
/// lines, one for each event as it happens.
class Screen {
public:
    Screen(Console& console, const Race& race, const BoardStyle& style, bool board)
        : console_(console), race_(race), style_(style), board_(board) {}

    /// A line that stays above the board.
    void pin(std::string text, Ink ink = Ink::plain);
    /// A line that stays under the board until the game is over.
    void remind(std::string text);
    /// Shown until the next answer.
    void note(std::string text, Ink ink = Ink::plain);
    void show_guess(Player player);
    void show_remaining();
    void show_thinking();

    std::optional<std::string> ask(const std::string& question, const BoardMarks& marks = {});
    std::optional<std::string> ask_unseen(const std::string& question);
    /// Brings the board up to date, if there is one.
    void draw(const BoardMarks& marks = {});

private:
    struct Line {
        std::string text;
        Ink ink;
    };

    Console& console_;
    const Race& race_;
    BoardStyle style_;
    bool board_;
    std::vector<Line> pinned_;
    std::vector<Line> notes_;
    std::string reminder_;
};

}  // namespace arbitro::play
