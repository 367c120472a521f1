#pragma once

#include <string>

#include "results/ledger.hpp"

namespace arbitro {

/// The standings for a terminal: a heading, the table, a small league's cross-table, each fault, ruling and warning,
/// and the champion.
std::string standings_table(const Ledger& ledger, bool colour);
/// The same, but for the cross-table.
std::string standings_markdown(const Ledger& ledger);
/// A row for each entrant. The columns are the same in every format, and public.
std::string standings_csv(const Ledger& ledger);

/// What a ruling did, without its reason: "Ana withdraws".
std::string ruling_summary(const Ruling& ruling);

}  // namespace arbitro
