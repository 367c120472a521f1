#pragma once

// The rules cannot change under existing scores.

#include "referee/arena/arena.hpp"

namespace arbitro::arena {

/// Throws InputError if members have scores under other rules than those of the settings.
void require_same_rules(const Arena& arena, const Reading& db);
/// As that, and then the scores to come are tied to these rules.
void adopt_rules(const Arena& arena, Writing& db);

}  // namespace arbitro::arena
