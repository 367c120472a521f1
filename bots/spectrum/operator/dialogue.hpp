#pragma once

#include <optional>
#include <string>

#include "bots/spectrum/emulator/spectrum.hpp"
#include "bots/spectrum/link/tape_link.hpp"
#include "bots/spectrum/operator/reading.hpp"

namespace arbitro::zx {

/// How a program wants to be typed to.
struct Habits {
    /// What its prompts do not show.
    enum class Quirk {
        none,
        counts_keys,  ///< Outside INPUT it wants no ENTER.
        pauses_before_clue,
        pauses_after_clue,
    };

    bool small_letters = false;
    bool digit_by_digit = false;  ///< Each digit of a guess has an INPUT of its own.
    Quirk quirk = Quirk::none;
};

/// One game at the keyboard of a Spectrum whose program is just starting.
class Dialogue {
public:
    Dialogue(Spectrum& spectrum, const TapeSetup& setup, Habits habits)
        : spectrum_(spectrum), setup_(setup), habits_(habits) {}

    /// The secret, once the question has been asked too.
    TapeReport open();
    TapeReport move(const Prompt& prompt);
    /// In place of a first move: answers the question with `habits`, and sees whether the program takes that side.
    bool obeys(Side side, Habits habits);
    /// After obeying as the starter: sees whether it can tell a clue from the guess that is typed next.
    bool takes_clue_and_guess();
    /// Types the game's last lines and lets the program have its say, for the sake of the picture.
    void close(const Prompt& rest);

private:
    /// How a spell of running ended.
    enum class Pause { waiting, stopped, late };

    void start_clock(Ticks limit, int nudges);
    Pause await();
    Pause await_steadily();
    Pause nudge();
    void press_on();
    bool type(const Prompt& prompt);
    bool type_entry(std::string entry, bool more_follows);
    Pause overtime();

    Reading read(const TimedText& page) const;
    bool last_chance() const { return clue_due_ && history_.other_guesses.back() == history_.secret; }
    bool ended_well(Pause pause) const { return pause == Pause::stopped && spectrum_.stop()->orderly(); }
    bool hides_another_guess(const Reading& reading);
    std::optional<TapeReport> judge_move(Pause pause);
    std::optional<Fault> judge_missing_guess(Pause pause, const std::optional<std::string>& invalid) const;
    std::optional<Fault> judge_silence(Pause pause, std::string_view due) const;
    Fault fault_for(Pause pause, std::string_view due) const;
    TapeReport finish(TapeReport report, Ticks shown_at);
    void note(std::string_view typed);
    void turn_page();

    Spectrum& spectrum_;
    const TapeSetup& setup_;
    Habits habits_;
    History history_;
    bool in_trouble_ = false;
    Ticks noted_until_ = Ticks::min();

    // Of the present move:
    Ticks started_at_{};
    Ticks deadline_{};
    bool clue_due_ = false;
    int nudges_left_ = 0;
    bool left_an_input_empty_ = false;
    std::optional<Fault> refusal_;
    std::string transcript_;
};

}  // namespace arbitro::zx
