#pragma once

// A game whose ending is chosen beforehand. The checker knows the bot's secret, so it hits when it likes; and it swaps
// its own secret for any other that fits the clues given, so the bot hits when the checker likes. No clue is ever
// false.

#include <set>
#include <utility>

#include "protocol/random.hpp"
#include "referee/seats/seat.hpp"

namespace arbitro {

struct Script {
    Side side = starter;                ///< The bot's.
    Ending ending = Ending::cut_short;  ///< For the bot.
    int round = 0;                      ///< In which it should end. Round 0 stops at the question.
};

struct SteeredGame {
    std::optional<Code> secret;
    std::optional<Code> first_guess;
    std::optional<Fault> fault;
    /// Not always the script's: a bot may corner the secret early, or never guess a code that fits its clues.
    Ending ending = Ending::cut_short;
    bool waived_last_chance = false;
    /// Set if the fault came where a clue was due: the guess that it was due for.
    std::optional<Code> unanswered;
};

class Steerer {
public:
    Steerer(Rules rules, std::uint64_t seed) : rules_(std::move(rules)), random_(seed) {}

    /// Plays a game that the seat has begun. After a fault it does not end it, so that the bot can be examined.
    SteeredGame play(Seat& seat, const Script& script);

    int clues_checked() const { return clues_checked_; }
    /// How many different clues a bot has been asked for.
    int kinds_of_clue() const;

private:
    Code random_code();
    Code near_miss(const Code& secret);
    Code hard_guess(const Code& secret);
    Clue clue_for(const Code& guess, bool may_hit);
    bool fits_clues(const Code& code) const;

    Rules rules_;
    Random random_;
    Code own_secret_;
    std::vector<Move> clues_given_;
    /// Each clue, and whether its guess repeated a digit: the case that most scoring slips are about.
    std::set<std::pair<Clue, bool>> cases_;
    int clues_checked_ = 0;
};

}  // namespace arbitro
