#pragma once

#include "base/json.hpp"
#include "protocol/variant.hpp"
#include "referee/process/invocation.hpp"
#include "referee/process/sandbox/sight.hpp"

namespace arbitro {

/// A ZX Spectrum cassette, and how to operate the program on it.
struct Tape {
    Path tape;
    Path backup;  ///< The cassette's other side, or empty.
    Path rom;     ///< Empty for OpenSE BASIC.
    std::string start_keys;
    std::string clue_style;
};

/// How to start an entrant. A house bot's command is "arbitro-bot" and its name.
struct Program : Invocation {
    enum class Kind { process, house, tape, console };

    Kind kind = Kind::process;
    Tape tape;
    /// If a driver speaks for a function: "choose_guess (bot.py, line 12)".
    std::string function;
};

/// For the store, and for workers on other machines. A house bot is found afresh, beside whichever arbitro reads it.
Json json_of(const Program& program);
Program program_from(const Json& json);

/// Tapes and four of the house bots need a small board. Throws InputError.
void require_board_for(const Program& program, const Variant& variant);

/// Adds all that is private to an entry: its program's files, and the `sources` that they were made from.
void hide_entry(HiddenPaths& hidden, const Program& program, const std::vector<Path>& sources);

}  // namespace arbitro
