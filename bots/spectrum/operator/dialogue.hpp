#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "bots/spectrum/operator/rehearsal.hpp"

namespace arbitro::zx {

/// The end of a fault's detail, where a clue could not be typed.
inline constexpr std::string_view style_advice = "; arbitro check finds the clue_style that it wants";

/// One game at the keyboard of a Spectrum whose program is just starting: it types by a routine, and judges what it
/// reads. A copy can go back, with its desk's mark, to try a move again.
class Dialogue {
public:
    Dialogue(Spectrum& spectrum, const TapeSetup& setup) : desk_(spectrum), setup_(&setup) {}

    /// The first part of open().
    void press_start_keys(Ticks limit, const Routine& routine = {});
    /// The secret, once the question has been asked too.
    TapeReport open(Ticks limit, const Routine& routine);
    TapeReport move(const Prompt& prompt, Ticks limit, const Routine& routine);
    /// Types the game's last lines and lets the program have its say, for the sake of the picture.
    void close(const Prompt& rest, const Routine& routine);

    const Desk& desk() const { return desk_; }
    History& history() { return history_; }
    /// Whether the latest move met a wait that its routine did not know.
    bool nudged() const { return nudged_; }

private:
    void begin(Ticks limit, const Routine& routine, int nudges);
    Pause nudge();

    Reading read(const TimedText& page) const;
    bool last_chance() const { return clue_due_ && history_.other_guesses.back() == history_.secret; }
    bool ended_well(Pause pause) const { return pause == Pause::stopped && desk_.spectrum().stop()->orderly(); }
    bool hides_another_guess(const Reading& reading);
    std::optional<TapeReport> judge_move(Pause pause);
    std::optional<Fault> judge_missing_guess(Pause pause, const std::optional<std::string>& invalid) const;
    std::optional<Fault> judge_silence(Pause pause, std::string_view due) const;
    Fault fault_for(Pause pause, std::string_view due) const;
    TapeReport finish(TapeReport report, Ticks shown_at);

    Desk desk_;
    const TapeSetup* setup_;
    History history_;
    bool in_trouble_ = false;

    // Of the present move:
    bool clue_due_ = false;
    int nudges_left_ = 0;
    bool nudged_ = false;
};

}  // namespace arbitro::zx
