#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "bots/spectrum/operator/dialogue.hpp"

namespace arbitro::zx {

/// Does for one entrant what a person did at the contest: loads its cassette, reads its screen and types.
class Operator {
public:
    explicit Operator(TapeSetup setup) : setup_(std::move(setup)) {}

    /// Starts the program afresh. The first game loads the tape; the others go back to a snapshot.
    TapeReport begin_game(std::uint64_t seed);
    TapeReport move(const Prompt& prompt) { return dialogue_.value().move(prompt); }
    /// Types the game's last lines, and returns the screen as a PNG file; nothing if no tape was fit to put in.
    std::string last_screen(const Prompt& rest);

    /// The first step of every game: back to the moment after loading, with a new seed.
    void restart(std::uint64_t seed);
    /// All the time that the Spectrum has run since the game began, typing included.
    Ticks game_time() const { return spectrum_->now() - loaded_->machine.board.now; }

private:
    TapeReport begin_on_this_side(std::uint64_t seed);
    Habits find_habits();

    TapeSetup setup_;
    std::optional<std::string> first_side_failure_;
    Cassette cassette_;
    std::unique_ptr<Spectrum> spectrum_;
    std::optional<Spectrum::Snapshot> loaded_;
    Habits habits_;
    std::optional<Dialogue> dialogue_;
};

}  // namespace arbitro::zx
