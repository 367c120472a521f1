#pragma once

#include <array>

#include "protocol/code.hpp"
#include "protocol/variant.hpp"

namespace arbitro {

/// A plain enum, since it indexes every pair in a game: pairs are always [starter, second].
enum Side : int { starter = 0, second = 1 };

inline constexpr std::array<Side, 2> both_sides{starter, second};

constexpr Side other(Side side) {
    return side == starter ? second : starter;
}

enum class Outcome { starter_wins, second_wins, tie, forfeit };

/// One game as a state machine: whose guess is due, and how the game ends. It sees clues and never secrets, so
/// it also serves a game in which a person keeps theirs to themselves.
class Game {
public:
    Game(const Variant& variant, int max_guesses) : length_(variant.length()), max_guesses_(max_guesses) {}

    Side turn() const { return turn_; }
    /// The round in play, from 1.
    int round() const { return round_; }
    /// The starter has hit, and the second's guess is due.
    bool last_chance() const { return !settled_ && hit_[starter]; }
    /// The guess that is due settles the game, whether it hits or not.
    bool final_guess() const { return turn_ == second && (hit_[starter] || round_ == max_guesses_); }

    /// The side whose turn it is has guessed, and this is the true clue.
    void guess(Clue clue);
    /// The second leaves without taking its last chance.
    void waive_last_chance();

    bool settled() const { return settled_; }
    bool hit(Side side) const { return hit_[side]; }
    /// Of a settled game. Never `forfeit`: a fault ends a game from outside.
    Outcome outcome() const;

private:
    int length_;
    int max_guesses_;
    int round_ = 1;
    Side turn_ = starter;
    std::array<bool, 2> hit_{};
    bool settled_ = false;
};

}  // namespace arbitro
