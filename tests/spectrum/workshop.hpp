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

/// A program whose secret is 38172, whose first guess is 24689, and whose later guesses fit the last clue that it has
/// understood. It takes whatever is typed for a clue. `changes` replace its subroutines: 1000 shows g$, 2000 reads the
/// clue into h and m, 3000 reads a$, and 4000 shows x heridos and y muertos. 5000 finds h and m in a$, 6000 reads a key
/// into k$, and 7000 a line of keys into a$. It counts its moves in t.
std::string listening_program(const std::string& changes = "");

/// With the ROM that ARBITRO_TEST_ROM names, or else OpenSE BASIC, and ten seconds for each move and for starting.
TapeSetup setup_for(std::string tape);

inline Code code(std::string_view digits) {
    return Code::parse(digits).value();
}

/// "1H 2M 54321", "crash: it reset the Spectrum": a report as a test wants to compare it.
std::string told(const TapeReport& report);

/// Plays a few moves on each side, and requires all that mirror_program() promises.
void require_mirror_play(const TapeSetup& setup);

/// Plays a few moves on each side, and requires true clues, and guesses that show each clue to have been understood.
void require_listening_play(const TapeSetup& setup);

}  // namespace arbitro::zx
