#pragma once

#include <functional>
#include <memory>

#include "bots/solver/space.hpp"
#include "referee/seats/seat.hpp"

namespace arbitro::play {

/// The computer's seat, in a game that may be played again from its start. It is told guesses and clues only: the
/// person's secret never comes this way.
///
/// The protocol has no undo, so this keeps what the bot was told and what it guessed, and answers from that for as long
/// as it holds. After a clue is changed, the bot is started again with the same seed and led through the game as far as
/// that clue. If it plays differently this time, the solver takes over the position.
class Opponent final : public Seat {
public:
    Opponent(const solver::Space& space, std::function<std::unique_ptr<Seat>()> new_seat, std::uint64_t seed)
        : space_(space), new_seat_(std::move(new_seat)), seed_(seed) {}

    void begin_game(std::uint64_t /*seed*/) override { due_ = 0; }
    /// The first call starts the bot, which draws its secret.
    Answer<Code> opening() override;
    void prompt(const Prompt& prompt) override;
    Answer<Clue> clue() override;
    Answer<std::optional<Code>> guess(bool last_chance) override;
    Duration move_time() const override { return {}; }
    void end_game(const Prompt& rest, Ending ending) override;

    const Code& secret() const { return *secret_; }
    bool replaced() const { return seat_ == nullptr; }

private:
    struct Exchange {
        Prompt prompt;
        Code guess;
    };

    Answer<Code> start_bot();
    bool bot_repeats_itself();
    bool bot_answers() const { return !replaced() && due_ == exchanges_.size(); }

    const solver::Space& space_;
    std::function<std::unique_ptr<Seat>()> new_seat_;
    std::uint64_t seed_;
    std::unique_ptr<Seat> seat_;
    std::optional<Code> secret_;
    std::vector<Exchange> exchanges_;
    std::size_t due_ = 0;  ///< The exchange that the game has reached.
    Prompt prompt_;
};

}  // namespace arbitro::play
