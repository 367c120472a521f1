#pragma once

// Makes tapes from source with the real tools, and puts them in front of the operator.

#include <string>

#include "bots/spectrum/operator/operator.hpp"
#include "tests/support/testing.hpp"

namespace arbitro::zx {

/// Numbered lines of BASIC, in any order. Of two with one number, the later stands.
std::string basic_tape(const std::string& lines, const std::string& options = "-a 1");
std::string assembled(const std::string& source, const std::string& options = "--tapbas");
/// "basic" or "z80".
std::string our_tape(const std::string& name);

/// A program whose secret is 38172, whose first guess is 24689, and whose later guesses are the opponent's, backwards.
/// It stops if it is given any clue but "1H 2M". Line 1000 reads `n` characters into a$, and `changes` replace lines.
std::string mirror_program(const std::string& changes = "");

/// With OpenSE BASIC, and ten seconds for each move and for starting.
TapeSetup setup_for(std::string tape);

inline Code code(std::string_view digits) {
    return Code::parse(digits).value();
}

/// "1H 2M 54321", "crash: it reset the Spectrum": a report as a test wants to compare it.
std::string told(const TapeReport& report);

/// Plays a few moves on each side, and requires all that mirror_program() promises.
void require_mirror_play(const TapeSetup& setup);

}  // namespace arbitro::zx
