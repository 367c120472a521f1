#pragma once

#include <functional>
#include <memory>

#include "referee/play/race.hpp"
#include "referee/seats/seat.hpp"

namespace arbitro::play {

/// The computer's side of a race. It is told guesses and clues only: the person's secret never comes this way.
///
/// The protocol has no undo, so this keeps what the bot was told and what it guessed. After a guess is taken back, the
/// bot's guesses still stand. After a clue is changed, the bot is started again with the same seed and led through the
/// game as far as that clue. If it plays differently this time, the solver takes over the position.
class Opponent {
public:
    Opponent(std::function<std::unique_ptr<Seat>()> new_seat, std::uint64_t seed)
        : new_seat_(std::move(new_seat)), seed_(seed) {}

    /// Starts the bot, which draws its secret.
    std::optional<Fault> open();
    const Code& secret() const { return secret_; }

    /// It is the computer's turn, and some code fits its clues. Empty if it waives its last chance.
    Answer<std::optional<Code>> guess(const Race& race);
    bool replaced() const { return seat_ == nullptr; }

    /// Gives the bot the game's last lines, or tells it that the game was cut short.
    void finish(const Race& race);

private:
    struct Exchange {
        Prompt prompt;
        Code guess;
    };

    bool equivalent(const Prompt& told, const Prompt& now) const;
    bool restart_as_far_as(std::size_t exchanges);
    Answer<std::optional<Code>> exchange(const Prompt& prompt);

    std::function<std::unique_ptr<Seat>()> new_seat_;
    std::uint64_t seed_;
    std::unique_ptr<Seat> seat_;
    Code secret_;
    std::vector<Exchange> exchanges_;
};

}  // namespace arbitro::play
