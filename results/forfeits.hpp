#pragma once

// Under `forfeit_game` a fault is only a lost game in the standings, so a broken program would pass for a weak one.

#include <span>
#include <vector>

#include "results/ledger.hpp"

namespace arbitro {

/// The games that an entrant lost by its own faults.
struct Forfeits {
    std::int64_t games = 0;
    std::string first;  ///< Such as "crash in match 1.2: exited with status 1".
};

/// By EntrantId, over the games that count in `rows`. Empty unless the rule is `forfeit_game`.
std::vector<Forfeits> forfeits_of(const Ledger& ledger, std::span<const Standing> rows);

}  // namespace arbitro
