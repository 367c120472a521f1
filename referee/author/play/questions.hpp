#pragma once

#include <functional>

#include "referee/author/play/screen.hpp"

namespace arbitro::play {

/// Thrown by `quit`, and at the end of input.
struct PersonLeft : std::exception {};
/// Thrown by an empty line, where it has been offered as a way out.
struct PersonGaveUp : std::exception {};

/// Whether a person asks for a random secret, in either language.
bool asks_for_chance(std::string_view word);

/// What the person is asked during a game. Each question is asked until it has a valid answer, and gives nothing for
/// `undo`. The other words are dealt with here.
class Questions {
public:
    Questions(Screen& screen, const Race& race, const BoardStyle& style)
        : screen_(screen), race_(race), language_(style.language), solo_(style.solo) {}

    /// With `draw`, the person may ask for a random one, or with `enter_draws` just press Enter.
    std::optional<Code> secret(const std::function<Code()>& draw = {}, bool enter_draws = false);
    std::optional<Code> guess(bool may_give_up = false);
    std::optional<Clue> clue(const Code& guess);
    bool confirm_correction(const Turn& mended, const BoardMarks& marks);

    int hints() const { return hints_; }

private:
    std::optional<std::string> answer_to(const std::function<std::optional<std::string>()>& ask);
    void show_help();
    void complain(std::string text) { screen_.note(std::move(text), Ink::red); }

    Screen& screen_;
    const Race& race_;
    Language language_;
    bool solo_;
    int hints_ = 0;
};

}  // namespace arbitro::play
