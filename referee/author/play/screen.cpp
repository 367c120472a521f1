#include "referee/author/play/screen.hpp"

#include "referee/author/play/phrases.hpp"

namespace arbitro::play {

void Screen::pin(std::string text, Ink ink) {
    if (!board_) return console_.say(text, ink);
    pinned_.push_back({std::move(text), ink});
}

void Screen::remind(std::string text) {
    if (!board_) return console_.say(text, Ink::plain);
    reminder_ = std::move(text);
}

void Screen::note(std::string text, Ink ink) {
    if (!board_) return console_.say(text, ink);
    notes_.push_back({std::move(text), ink});
}

void Screen::show_guess(Player player) {
    if (board_) return;
    const std::vector<Turn>& guesses = race_.guesses(player);
    console_.say(fmt::format("{} {}: {} {}", style_.language(player == person ? phrases::you : phrases::the_computer),
                             guesses.size(), guesses.back().guess.view(), guesses.back().clue.text()),
                 Ink::plain);
    show_remaining();
}

void Screen::show_remaining() {
    if (board_ || !style_.remaining) return;
    const int yours = race_.remaining(person).back();
    console_.say(style_.solo ? style_.language(phrases::solo_remaining_line, yours)
                             : style_.language(phrases::remaining_line, yours, race_.remaining(computer).back()),
                 Ink::plain);
}

void Screen::show_thinking() {
    if (!board_) return;
    draw();
    console_.say(style_.language(phrases::thinking), Ink::dim);
}

std::optional<std::string> Screen::ask(const std::string& question, const BoardMarks& marks) {
    draw(marks);
    notes_.clear();
    return console_.ask(question);
}

std::optional<std::string> Screen::ask_unseen(const std::string& question) {
    draw();
    notes_.clear();
    return console_.ask_unseen(question);
}

void Screen::draw(const BoardMarks& marks) {
    if (!board_) return;
    console_.clear();
    for (const Line& line : pinned_) console_.say(line.text, line.ink);
    console_.write(board_text(race_, style_, marks));
    for (const Line& line : notes_) console_.say(line.text, line.ink);
    if (!marks.over && !reminder_.empty()) console_.say(reminder_, Ink::plain);
}

}  // namespace arbitro::play
