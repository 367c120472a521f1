#pragma once

#include "brackets/match/luck.hpp"
#include "referee/arena/members.hpp"

namespace arbitro::arena {

/// A member's active bot, or a house bot that the settings list.
struct Rung {
    Id member = 0;
    std::string name;
    bool house = false;
    Id version = 0;
    int number = 0;
    Moment since = 0;
    Scores scores;
};

/// Best first, and last those that have no score at the moment. Of two with one score, the earlier goes first.
std::vector<Rung> ladder_of(const Settings& settings, const Reading& db);
/// Whether a rung is due more games: it has too few, or cannot be told from a neighbour.
bool needs_games(const Limits& limits, const std::vector<Rung>& ladder, std::size_t index);

/// From 1, as the ladder shows it; 0 for a member who is not on it.
int rank_of(const Settings& settings, const Reading& db, Id member);

/// "score", "score_interval" and "games"
Json scores_json(const Scores& scores);
Json ladder_json(const Settings& settings, const Reading& db);
Json history_json(const Reading& db);

}  // namespace arbitro::arena
