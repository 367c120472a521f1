#pragma once

// Whether an arena is open.

#include "referee/arena/arena.hpp"

namespace arbitro::arena {

enum class Status { upcoming, open, closed };

std::string_view name_of(Status status);
/// Of `opens`, `closes` and the organiser's word, the latest decides.
Status status_of(const Settings& settings, const Reading& db);
/// It is closed, and its closing exam is over; or it closed in format 1, which had none.
bool is_settled(const Settings& settings, const Reading& db);
void set_closed(const Settings& settings, Writing& db, bool closed);
/// The next closing will have a new exam.
void set_closing_aside(Writing& db);
/// Throws Refusal.
void require_open(const Settings& settings, const Reading& db);

}  // namespace arbitro::arena
