#pragma once

#include "referee/entries/build/build.hpp"
#include "referee/tournament/tournament_file.hpp"

namespace arbitro {

/// Fills in an exam's Setup::starter_games, for the languages that its entries use.
void note_starter_games(TournamentSpec& spec, const BuildSettings& build, const Context& context);

}  // namespace arbitro
