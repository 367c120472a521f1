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

/// The detail of a fault starts with this if it is told in terms of a function, and not of the dialogue.
inline constexpr std::string_view of_a_function = "its function ";
/// A fault of a driver's `function`, for a slip that `what` tells: "did not return within 5s".
Fault of_function(FaultKind kind, std::string_view function, Due due, std::string_view what);
/// For a line of a driver's that is no guess: "raised …" or "returned …".
Fault told_by_driver(std::string_view function, Due due, std::string_view line, const Variant& variant);

}  // namespace faults
}  // namespace arbitro
