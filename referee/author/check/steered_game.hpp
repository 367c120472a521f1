#pragma once

// A game whose ending is chosen beforehand. The checker knows the bot's secret, so it hits when it likes; and it swaps
// its own secret for any other that fits the clues given, so the bot hits when the checker likes. No clue is ever
// false.

#include <set>
#include <utility>

#include "protocol/random.hpp"
#include "referee/seats/relay.hpp"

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
    Code last_asked;  ///< The checker's latest guess.
};

class Steerer final : private OwnSeat {
public:
    Steerer(Rules rules, std::uint64_t seed) : rules_(std::move(rules)), random_(seed) {}

    /// After a fault it does not end the game, so that the bot can be examined.
    SteeredGame play(Seat& seat, const Script& script, std::uint64_t seed);

    int clues_checked() const { return clues_checked_; }
    /// How many different clues a bot has been asked for.
    int kinds_of_clue() const;

private:
    Answer<std::optional<Code>> guess(bool last_chance) override;
    Clue clue_for(const Code& guess) override;
    Code random_code();
    Code hard_guess(const Code& secret);
    bool fits_clues(const Code& code) const;

    Rules rules_;
    Random random_;
    Script script_;
    const Relay* relay_ = nullptr;  ///< Of the game in play.
    Code own_secret_;
    Code asked_;
    std::vector<Move> clues_given_;
    /// Each clue, and whether its guess repeated a digit: the case that most scoring slips are about.
    std::set<std::pair<Clue, bool>> cases_;
    int clues_checked_ = 0;
};

}  // namespace arbitro
