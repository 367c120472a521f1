#pragma once

#include "referee/tournament/roster.hpp"

namespace arbitro {

/// A line for each file that is not as it was when its entrant was entered, among the entrants given.
std::vector<std::string> changed_files(const Ledger& ledger, const Roster& roster,
                                       const std::vector<EntrantId>& entrants);

}  // namespace arbitro
