#pragma once

// What the runner does for the public.

#include <string>

#include "referee/entries/toml_table.hpp"
#include "results/ledger.hpp"
#include "results/site/publish.hpp"

namespace arbitro {

/// Checks a [calendar] table, and returns the text to keep as the store's note "calendar". Throws InputError.
std::string read_calendar(const TomlTable& calendar);

/// Writes DIR/calendar.ics, and the site's copy if there is a site. Nothing for a tournament without a calendar.
void write_calendar(const Ledger& ledger);

}  // namespace arbitro
