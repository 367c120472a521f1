#pragma once

#include <array>
#include <functional>

#include "brackets/match/rules.hpp"
#include "protocol/relabelling.hpp"
#include "referee/seats/seat.hpp"

namespace arbitro {

/// Called after each guess with the game so far, secrets included.
using MoveObserver = std::function<void(const GameRecord&)>;

/// The turn loop: carries one game's moves between two seats, [starter, second], checking every clue on the way.
class Relay {
public:
    /// Begins the game, and takes both openings.
    Relay(const Rules& rules, GameSlot slot, const std::array<Seat*, 2>& seats,
          const std::array<std::uint64_t, 2>& seeds);

    /// From now on each side's guesses reach the other through a Relabelling, from these seeds.
    void relabel(const std::array<std::uint64_t, 2>& seeds);
    /// From now on the guesses are at these secrets, and not at those that the seats chose. A seat still gives clues
    /// about its own: it hears that code when its dealt one is hit, and the other way about.
    void deal(const std::array<Code, 2>& secrets);
    /// Takes turns until the game is over, or until `go_on`, which is asked before each, says no.
    void play(const std::function<bool()>& go_on = {}, const MoveObserver& on_move = {});
    /// Tells the seats how the game ended. One that was not over is cut short.
    GameRecord end();

    const Game& game() const { return game_; }
    const GameRecord& record() const { return record_; }
    bool faulted() const { return record_.faults[starter] || record_.faults[second]; }
    bool last_chance_waived() const { return waived_; }

private:
    void take_turn(Side side);
    std::optional<std::optional<Code>> take_move(Side side);
    bool check_clue(Side side, const Code& heard);
    void charge_apart(Side side);
    template <typename Message>
    std::optional<Message> accept(Side side, Answer<Message> answer);

    const Rules rules_;
    std::array<Seat*, 2> seats_;
    std::vector<Relabelling> relabellings_;      ///< By side, or none.
    std::optional<std::array<Code, 2>> chosen_;  ///< The seats' own secrets, if others were dealt.
    std::array<Duration, 2> time_used_{};
    Game game_;
    GameRecord record_;
    std::array<Prompt, 2> untold_;
    bool waived_ = false;
};

/// Starts a program as far as its question, and no further.
std::optional<Fault> try_opening(Seat& seat, std::uint64_t seed);

}  // namespace arbitro
