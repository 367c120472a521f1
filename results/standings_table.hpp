#pragma once

#include <string>

#include "results/ledger.hpp"

namespace arbitro {

/// The standings for a terminal: a heading, the table, each fault, and the champion.
std::string standings_table(const Ledger& ledger, bool colour);

}  // namespace arbitro
