#pragma once

// A fault's report as the arena keeps it, with the step that failed.

#include "referee/games/fault_report.hpp"

namespace arbitro::arena {

/// `step` is "build", "check", "exam" or "play".
Json stored_failure(const FaultReport& report, std::string_view step);
/// In its author's language. Null stays null.
Json shown_failure(const Json& stored, const Language& language);

}  // namespace arbitro::arena
