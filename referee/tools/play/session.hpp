#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/console.hpp"
#include "protocol/rules.hpp"
#include "referee/seats/seat.hpp"
#include "referee/tools/play/race.hpp"

namespace arbitro::play {

struct Settings {
    Rules rules;
    Language language;
    std::uint64_t bot_seed = 0;
    std::string opponent_name;
    Player first = person;
    bool manual = false;
    std::optional<Code> secret;  ///< Without one, and unless `manual`, it is asked for.
    bool remaining = false;
    bool plain = false;  ///< Lines instead of the board, even on a terminal.
};

/// One game, from the computer's commitment to the review. Returns the computer's fault, if it made one.
std::optional<Fault> play_session(const Settings& settings, std::function<std::unique_ptr<Seat>()> new_seat,
                                  Console& console);

}  // namespace arbitro::play
