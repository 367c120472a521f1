#pragma once

// The rules cannot change under existing scores.

#include "referee/arena/arena.hpp"
#include "referee/games/marking.hpp"

namespace arbitro::arena {

/// Throws InputError if members have scores under other rules than those of the settings.
void require_same_rules(const Arena& arena, const Reading& db);
/// As that, and then the scores to come are tied to these rules.
void adopt_rules(const Arena& arena, Writing& db);

/// The settings' marking with the house bots' yardsticks for these rules, if those have been measured.
std::optional<Marking> stored_marking(const Settings& settings, const Reading& db);
/// Only under a task do members see marks.
std::optional<Scale> provisional_scale(const Settings& settings, const Reading& db);
/// Measures them if it must.
Marking measured_marking(Arena& arena, const Context& context);

}  // namespace arbitro::arena
