#pragma once

#include "referee/arena/arena.hpp"
#include "referee/tournament/tournament_file.hpp"

namespace arbitro::arena {

/// A tournament of the best `top` members' active bots, in the ladder's order. Throws InputError.
TournamentSpec final_of(Arena& arena, FormatKind format, std::optional<int> top, const Context& context);

/// The tournament that the arena's pages link to.
struct FinalLink {
    std::string name;
    Path folder;
};

void put_final(Writing& db, const FinalLink& link);
/// Nothing if there is none, or its folder has gone.
std::optional<FinalLink> final_in(const Reading& db);

}  // namespace arbitro::arena
