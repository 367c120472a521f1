#pragma once

// Who is in a tournament, besides those that the organiser lists.

#include "referee/entries/build.hpp"
#include "referee/tournament/tournament_file.hpp"
#include "results/ledger.hpp"

namespace arbitro {

/// Puts the best `count` of a finished tournament first in the list, in its order. They play from where it keeps them.
/// Throws InputError.
void add_best_of(const Ledger& earlier, std::optional<int> count, TournamentSpec& spec);

/// The last step before create_tournament(): gives out pseudonyms, and seats an exam's examiner and notes how the
/// starter bots answer it.
void complete_field(TournamentSpec& spec, const BuildSettings& build, const Context& context);

}  // namespace arbitro
