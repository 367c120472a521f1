#pragma once

#include <optional>
#include <string>

#include "base/language.hpp"
#include "referee/author/play/race.hpp"

namespace arbitro::play {

/// The columns that the widest board needs.
inline constexpr std::size_t board_columns = 77;

struct BoardStyle {
    Language language;
    bool colour = false;
    bool remaining = false;
    bool solo = false;  ///< The computer has no panel.
};

/// What the board shows besides the race.
struct BoardMarks {
    std::optional<Code> unanswered;  ///< The computer's guess.
    std::vector<std::size_t> wrong;  ///< Which of the computer's guesses got a wrong clue.
    bool over = false;               ///< No row waits for a guess.
};

/// Both histories side by side, in a frame.
std::string board_text(const Race& race, const BoardStyle& style, const BoardMarks& marks = {});

/// A table of the person's guesses, each against the best one.
std::string review_text(const Race& race, const BoardStyle& style);

}  // namespace arbitro::play
