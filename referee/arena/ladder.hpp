#pragma once

#include <compare>
#include <map>

#include "base/table.hpp"
#include "brackets/match/luck.hpp"
#include "brackets/match/match.hpp"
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
    Tally tally;
    bool placed = false;
};

/// Best first, and last those that have no score at the moment. Of two with one score, the earlier goes first.
/// Once a closed arena's closing exam is over, the order and the figures are that exam's.
std::vector<Rung> ladder_of(const Settings& settings, const Reading& db);
/// Less if the first is better, at 95%, and equivalent if it is too close to tell. Both have an interval, and secrets
/// of their own.
std::weak_ordering compare(const Scores& first, const Scores& second);

/// Whether a rung is due more games: it has time left, and too few or cannot be told from a neighbour.
bool needs_games(const Settings& settings, const std::vector<Rung>& ladder, std::size_t index);

/// From 1, as the ladder shows it; 0 for a member who is not on it.
int rank_of(const Settings& settings, const Reading& db, Id member);

/// "score", "score_interval" and "games"
Json scores_json(const Scores& scores);
Json ladder_json(const Settings& settings, const Reading& db);
/// With a row for every member, and a column for any marks, which are by name.
Table ladder_table(const Settings& settings, const Reading& db, const std::map<std::string, std::string>& marks = {});
Json history_json(const Reading& db);

}  // namespace arbitro::arena
