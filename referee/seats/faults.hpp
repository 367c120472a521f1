#pragma once

// The words of each fault: what was due, what came, and the likely slip.

#include <string_view>

#include "brackets/match/record.hpp"

namespace arbitro {

enum class Due { secret, question, clue, guess };

struct Timeout {
    Due due = Due::secret;
    Milliseconds limit{};
    std::string unfinished;  ///< What has come of a line.
    bool silent = false;     ///< The process has never printed anything.
};

namespace faults {

/// With the likely slip, unless the `cause` is known.
Fault timeout(const Timeout& timeout, std::string_view cause = {});
/// `what` is in the referee's own words, as "exited with status 1".
Fault gone(FaultKind kind, Due due, std::string_view what);
/// On the screen of a machine with an operator.
Fault unreadable(Due due, std::string_view line);
Fault unexpected_line(Due due, std::string_view line);
Fault illegal_code(Due due, std::string_view digits, const Variant& variant);
Fault wrong_clue(const Code& guess, Clue given, Clue truth);

}  // namespace faults
}  // namespace arbitro
