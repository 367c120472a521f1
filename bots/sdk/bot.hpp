#pragma once

// The bot's side of the dialogue. Derive from Bot, and call play() from main.

#include <cstdint>
#include <cstdio>
#include <vector>

#include "protocol/code.hpp"
#include "protocol/game.hpp"
#include "protocol/random.hpp"
#include "protocol/variant.hpp"

namespace arbitro::sdk {

/// What the referee says in the environment. Outside a tournament these are the contest's settings.
struct Settings {
    Variant variant;
    std::int64_t move_ms = 240'000;

    /// Throws InputError if a variable makes no sense.
    static Settings from_environment();
};

struct Turn {
    Code guess;
    Clue clue;
};

/// All that a bot may know when its guess is due.
struct Position {
    Side side = starter;
    Code secret;
    std::vector<Turn> mine;    ///< My guesses, with the clues that they got.
    std::vector<Turn> theirs;  ///< The opponent's guesses, with the clues that I gave.

    /// The opponent has found my secret: only a hit saves the game.
    bool last_chance() const { return !theirs.empty() && theirs.back().guess == secret; }
};

class Bot {
public:
    virtual ~Bot() = default;

    /// Called before each game. A bot that draws only from `random` plays repeatable games.
    virtual void begin_game(Random& /*random*/) {}
    /// A random code, unless overridden.
    virtual Code choose_secret(const Variant& variant, Random& random) { return variant.draw(random); }
    virtual Code choose_guess(const Position& position, Random& random) = 0;
};

/// Plays as a persistent bot until the input ends, and returns an exit status for main. An exception from the bot,
/// or a line that the protocol does not allow, is reported on standard error with status 1.
int play(Bot& bot, const Variant& variant, std::FILE* input = stdin, std::FILE* output = stdout);

}  // namespace arbitro::sdk
