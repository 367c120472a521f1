#pragma once

// The words of each fault: what was due, what came, and the likely slip.

#include <string_view>

#include "protocol/record.hpp"

namespace arbitro {

enum class Due { secret, question, clue, guess };

namespace faults {

/// `unfinished` is what has come of a line; `silent` says that the process has never printed anything.
Fault timeout(Due due, Milliseconds limit, std::string_view unfinished, bool silent);
/// `what` is as "exited with status 1".
Fault gone(FaultKind kind, Due due, std::string_view what);
Fault line_too_long(Due due);
Fault move_too_long(Due due);
Fault unexpected_line(Due due, std::string_view line);
Fault illegal_code(Due due, std::string_view digits, const Variant& variant);
Fault wrong_clue(const Code& guess, Clue given, Clue truth);

}  // namespace faults
}  // namespace arbitro
