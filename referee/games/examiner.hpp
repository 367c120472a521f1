#pragma once

#include <functional>

#include "brackets/match/rules.hpp"
#include "protocol/random.hpp"
#include "referee/seats/seat.hpp"

namespace arbitro {

/// The secret with a few changes, and perhaps none. Random guesses seldom earn the rare clues, such as 5H or 2H 3M.
Code near_miss(const Variant& variant, const Code& secret, Random& random);

/// The other side of an exam's games. Its secret comes from its seed alone. It never hits, and its guesses call for
/// every kind of clue.
class Examiner final : public OwnSeat {
public:
    /// The rules must outlive it.
    explicit Examiner(const Rules& rules) : rules_(rules) {}

    /// From now on it holds this secret, whatever its seed.
    void hold(const Code& secret) { held_ = secret; }
    /// From now on its only guess is the one that this gives for the bot's secret, so that it tells a bot nothing new.
    void repeat(std::function<Code(const Code&)> miss) { miss_ = std::move(miss); }

    void begin_game(std::uint64_t seed) override;
    Answer<Code> opening() override { return secret_; }
    void overhear(const Code& other_secret) override { avoided_ = other_secret; }
    Answer<std::optional<Code>> guess(bool last_chance) override;

private:
    Clue clue_for(const Code& guess) override { return score(secret_, guess); }

    const Rules& rules_;
    std::optional<Code> held_;
    std::function<Code(const Code&)> miss_;
    Random random_{0};
    Code secret_;
    Code avoided_;
};

}  // namespace arbitro
