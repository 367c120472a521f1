#pragma once

#include <array>
#include <vector>

#include "bots/solver/space.hpp"
#include "protocol/game.hpp"

namespace arbitro::play {

using solver::Turn;

/// A plain enum, since it indexes pairs.
enum Player : int { person = 0, computer = 1 };

/// A game between a person and the computer: the referee's state machine, with a memory so that it can go back.
/// It holds no secret.
class Race {
public:
    Race(const solver::Space& space, int max_guesses, Player first);

    const solver::Space& space() const { return space_; }
    const Variant& variant() const { return space_.variant(); }
    const Game& game() const { return game_; }
    Side side_of(Player player) const { return player == first_ ? starter : second; }
    Player turn() const { return alone_ || game_.turn() == side_of(person) ? person : computer; }
    bool alone() const { return alone_; }
    /// The person has hit.
    bool found() const { return !guesses_[person].empty() && variant().is_hit(guesses_[person].back().clue); }

    const std::vector<Turn>& guesses(Player player) const { return guesses_[player]; }
    /// How many codes fit the clues that a player got: before the first guess, and after each.
    const std::vector<int>& remaining(Player player) const { return remaining_[player]; }

    /// A guess by the player whose turn it is.
    void add(const Turn& turn);
    void waive_last_chance() { game_.waive_last_chance(); }
    /// From now on every turn is the person's, and the game stands as it is.
    void go_on_alone() { alone_ = true; }
    /// Goes back to the moment before that guess of a player's, from 0. Once alone, it must be one made alone.
    void rewind(Player player, std::size_t guess);

private:
    const solver::Space& space_;
    int max_guesses_;
    Player first_;
    Game game_;
    bool alone_ = false;
    std::array<std::vector<Turn>, 2> guesses_;
    std::array<std::vector<int>, 2> remaining_;
    std::array<solver::Fitting, 2> fitting_;
};

}  // namespace arbitro::play
