#pragma once

#include "referee/author/check/checklist.hpp"

namespace arbitro {

/// For a tape: fails `check` if another clue_style suits it better, and says which line to put where. It stays as it
/// is if the tape faults under every style, which is for the other checks to report.
void check_clue_style(Check& check, Launcher& launcher, const Entry& entry, const Rules& rules, std::uint64_t seed);

}  // namespace arbitro
