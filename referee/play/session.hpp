#pragma once

#include <optional>
#include <string>

#include "protocol/rules.hpp"
#include "referee/play/language.hpp"
#include "referee/play/opponent.hpp"
#include "referee/play/terminal.hpp"

namespace arbitro::play {

struct Settings {
    Rules rules;
    Language language;
    std::string opponent_name;
    Player first = person;
    bool manual = false;
    std::optional<Code> secret;  ///< Without one, and unless `manual`, it is asked for.
    bool remaining = false;
    bool plain = false;  ///< Lines instead of the board, even on a terminal.
};

/// One game, from the computer's commitment to the review. Returns the computer's fault, if it made one.
std::optional<Fault> play_session(const Settings& settings, Opponent& opponent, Terminal& terminal);

}  // namespace arbitro::play
