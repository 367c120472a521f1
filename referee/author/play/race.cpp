#include "referee/author/play/race.hpp"

namespace arbitro::play {

Race::Race(const solver::Space& space, int max_guesses, Player first)
    : space_(space),
      max_guesses_(max_guesses),
      first_(first),
      game_(space.variant(), max_guesses),
      remaining_{{{space.size()}, {space.size()}}},
      fitting_{solver::Fitting(space), solver::Fitting(space)} {}

void Race::add(const Turn& turn) {
    const Player player = this->turn();
    if (!alone_) game_.guess(turn.clue);
    guesses_[player].push_back(turn);
    fitting_[player].add(turn);
    remaining_[player].push_back(fitting_[player].size());
}

void Race::rewind(Player player, std::size_t guess) {
    if (alone_) {
        guesses_[player].resize(guess);
        remaining_[player].resize(guess + 1);
        fitting_[player] = solver::Fitting(space_, guesses_[player]);
        return;
    }
    Race earlier(space_, max_guesses_, first_);
    while (earlier.turn() != player || earlier.guesses_[player].size() < guess) {
        const Player next = earlier.turn();
        earlier.add(guesses_[next].at(earlier.guesses_[next].size()));
    }
    game_ = earlier.game_;
    guesses_ = std::move(earlier.guesses_);
    remaining_ = std::move(earlier.remaining_);
    fitting_ = std::move(earlier.fitting_);
}

}  // namespace arbitro::play
