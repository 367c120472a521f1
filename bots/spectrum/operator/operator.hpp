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

    /// Starts the program afresh. The first game loads the tape and rehearses; the others go back to a snapshot.
    TapeReport begin_game(std::uint64_t seed);
    /// `most` shortens the setup's limit for this move.
    TapeReport move(const Prompt& prompt, Duration most = Duration::max());
    /// Types the game's last lines, and returns the screen as a PNG file; nothing if no tape was fit to put in.
    std::string last_screen(const Prompt& rest);

    const TapeSetup& setup() const { return setup_; }
    /// Between games, once one has begun: rehearses with another style, which holds from here on.
    void change_clue_style(const ClueStyle& style);
    /// For a clue and a guess, as the rehearsal after loading found it.
    const Routine& routine_for_a_turn() const { return rehearsed_.turn; }

    /// The first step of every game: back to the moment after loading, with a new seed.
    void restart(std::uint64_t seed);
    /// All the time that the Spectrum has run since the game began, typing included.
    Ticks game_time() const { return spectrum_->now() - loaded_->machine.board.now; }

private:
    struct Routines {
        Routine opening;
        std::array<Routine, 2> first_move;  ///< By side.
        Routine turn;
        bool small_letters = false;

        Routine& of(const Prompt& prompt) { return prompt.side ? first_move[*prompt.side] : turn; }
    };
    struct Position {
        Dialogue dialogue;
        Spectrum::Snapshot machine;
    };

    TapeReport begin_on_this_side(std::uint64_t seed);
    void load_this_side();
    void choose_start(const std::vector<Spectrum::Snapshot>& ways);
    TapeReport open(std::uint64_t seed, Ticks limit);

    void rehearse_the_opening();
    void rehearse_first_moves();
    void rehearse_a_turn();
    Routine rehearse_here(const Prompt& prompt, Ticks limit);

    Position position() const { return {dialogue_.value(), spectrum_->save()}; }
    void return_to(const Position& position);
    bool tells_a_lie(const TapeReport& report);
    bool mend_routine(const Position& before, Prompt prompt, Ticks limit, const TapeReport& failed);
    std::optional<Fault> find_refusal(const Position& before, const Prompt& prompt, Ticks limit, bool clue_was_true);
    bool answers_alike(const Position& before, Prompt prompt, Ticks limit, Clue shown);

    TapeSetup setup_;
    std::optional<std::string> first_side_failure_;
    Cassette cassette_;
    std::unique_ptr<Spectrum> spectrum_;
    std::optional<Spectrum::Snapshot> loaded_;
    Routines rehearsed_;
    /// With what this game has added, which the next must not depend on.
    Routines in_use_;
    std::optional<Dialogue> dialogue_;
};

}  // namespace arbitro::zx
