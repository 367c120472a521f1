#include "protocol/game.hpp"

#include <stdexcept>

namespace arbitro {

void Game::guess(Clue clue) {
    if (settled_) throw std::logic_error("a guess after the end of the game");
    hit_[turn_] = clue.muertos == length_;
    settled_ = final_guess() || hit_[second];
    if (settled_) return;
    if (turn_ == second) ++round_;
    turn_ = other(turn_);
}

void Game::waive_last_chance() {
    if (!last_chance()) throw std::logic_error("there is no last chance to waive");
    settled_ = true;
}

// The second has always had its last chance by now, so two hits tie, as do none.
Outcome Game::outcome() const {
    if (!settled_) throw std::logic_error("the game is still in play");
    if (hit_[starter] == hit_[second]) return Outcome::tie;
    return hit_[starter] ? Outcome::starter_wins : Outcome::second_wins;
}

}  // namespace arbitro
