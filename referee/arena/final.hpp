#pragma once

#include "referee/arena/arena.hpp"
#include "referee/tournament/tournament_file.hpp"

namespace arbitro::arena {

/// A tournament of the best `top` members' active bots, in the ladder's order. Throws InputError.
TournamentSpec final_of(Arena& arena, FormatKind format, std::optional<int> top, const Context& context);

/// A tournament that the arena's pages link to.
struct FinalLink {
    std::string name;
    Path folder;
    std::string url;  ///< "final/" for the first, and then "final/2/"… It never changes.
};

/// One in the folder of an earlier one, which has gone, takes its place.
void add_final(Writing& db, const std::string& name, const Path& folder);
/// Oldest first, less those whose folders have gone.
std::vector<FinalLink> finals_in(const Reading& db);

}  // namespace arbitro::arena
