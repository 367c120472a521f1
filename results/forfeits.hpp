#pragma once

// Under `forfeit_game` a fault is only a lost game in the standings, so a broken program would pass for a weak one.

#include <span>
#include <vector>

#include "results/ledger.hpp"

namespace arbitro {

/// By EntrantId, the first game among those that count in `rows` that it lost by its own fault, as "crash in match 1.2:
/// exited with status 1". Empty if there is none.
std::vector<std::string> first_forfeits(const Ledger& ledger, std::span<const Standing> rows);

}  // namespace arbitro
