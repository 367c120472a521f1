#pragma once

#include "referee/tournament/tournament_file.hpp"
#include "results/ledger.hpp"

namespace arbitro {

/// Puts the best `count` of a finished tournament first in the list, in its order. They play from where it keeps them.
/// Throws InputError.
void add_best_of(const Ledger& earlier, std::optional<int> count, TournamentSpec& spec);

}  // namespace arbitro
