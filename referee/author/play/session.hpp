#pragma once

#include <functional>
#include <memory>

#include "base/console.hpp"
#include "referee/author/play/settings.hpp"
#include "referee/seats/seat.hpp"

namespace arbitro::play {

using NewSeat = std::function<std::unique_ptr<Seat>()>;

/// A game's place in a series.
struct Fixture {
    const solver::Space& space;
    NewSeat new_seat;  ///< In a solo game it only draws the secret.
    int number = 1;
    std::string score;  ///< So far.
};

struct Played {
    std::optional<Ending> ending;  ///< The person's. None if the game was left unfinished.
    int guesses = 0;
    std::optional<Fault> fault;  ///< The computer's.
    bool left = false;           ///< The person wants no more.
};

/// One game, from the computer's commitment to the review.
Played play_session(const Settings& settings, const Fixture& fixture, Console& console);

}  // namespace arbitro::play
