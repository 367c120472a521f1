#pragma once

#include <optional>
#include <string>

#include "base/language.hpp"
#include "brackets/match/rules.hpp"
#include "referee/author/play/race.hpp"

namespace arbitro::play {

/// Where the person's secret comes from.
enum class SecretFrom { asking, option, chance, nowhere };

struct Settings {
    Rules rules;
    Language language;
    std::string seed;
    std::string opponent_name;
    /// None against a bot that the person named, and in a solo game.
    std::optional<int> level;
    bool solo = false;
    Player first = person;
    SecretFrom secret_from = SecretFrom::asking;
    std::optional<Code> secret;  ///< The option's.
    bool remaining = false;
    bool plain = false;  ///< Lines instead of the board, even on a terminal.
    /// Without a number, one game is played, and nothing is asked after it.
    std::optional<int> most_games;

    /// The person keeps the secret, and gives the clues.
    bool manual() const { return !solo && secret_from == SecretFrom::nowhere; }
};

}  // namespace arbitro::play
