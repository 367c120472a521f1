#pragma once

// Whether an arena is open.

#include "referee/arena/arena.hpp"

namespace arbitro::arena {

enum class Status { upcoming, open, closed };

std::string_view name_of(Status status);
/// Of `opens`, `closes` and the organiser's word, the latest decides.
Status status_of(const Settings& settings, const Reading& db);
void set_closed(Writing& db, bool closed);
/// Throws Refusal.
void require_open(const Settings& settings, const Reading& db);

}  // namespace arbitro::arena
