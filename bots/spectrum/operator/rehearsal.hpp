#pragma once

// The operator learns how a program wants to be typed to by trying, on copies of the machine. It knows the secret, so
// it knows when it has got through: the program shows the true clue. And it knows when a clue was heard: another clue
// makes the program show something else. No word of a prompt has to be understood.

#include <string>
#include <vector>

#include "bots/spectrum/link/tape_link.hpp"
#include "bots/spectrum/operator/desk.hpp"
#include "bots/spectrum/operator/reading.hpp"

namespace arbitro::zx {

/// How well a way of typing works. The first field weighs most.
struct Merit {
    enum class Answer { none, doubtful, right };
    static constexpr int all_heard = 3;

    Answer answer = Answer::none;  ///< The true clue, or whatever is due first. Doubtful if it only plays on.
    int heard = 0;                 ///< How many make a difference, of the heridos, the muertos and a hit.
    Answer guess = Answer::none;   ///< Doubtful if it is a code that has come up before.

    friend auto operator<=>(const Merit&, const Merit&) = default;
};

/// The best way that a rehearsal found. With no steps, each entry is typed just as it is.
struct Routine {
    std::vector<Step> steps;
    Merit merit;
    std::string clue_prompt;  ///< The words at which it types a clue.
    std::string seen;         ///< Some of what the program showed, in all that was tried.
    bool cut_short = false;   ///< A try ran out of time, so a better way may have been missed.
};

/// What is typed for a move, entry by entry.
std::vector<std::string> entries_for(const Prompt& prompt, const ClueStyle& style);
/// A guess whose clue cannot come by luck: so near the secret that a key too many or too few changes it.
Code telling_guess(const Code& secret, const Variant& variant);

// Each starts from where the desk stands, allows each try `limit`, and leaves all as it was.

Routine rehearse_opening(Desk desk, const TapeSetup& setup, Ticks limit);
/// `history` is the game before this move.
Routine rehearse_move(Desk desk, const TapeSetup& setup, History history, const Prompt& prompt, Ticks limit);

}  // namespace arbitro::zx
