#pragma once

// Games between two bots, at one member's wish. Whatever is not met throws Refusal.

#include <array>

#include "referee/arena/members.hpp"

namespace arbitro::arena {

/// Every pair has the challenger first.
struct Challenge {
    Id id = 0;
    std::array<Id, 2> members{};
    std::array<std::string, 2> names;
    std::array<std::int64_t, 2> versions{};  ///< Their numbers.
    Moment time = 0;
    std::string seed;  ///< Never shown.
    int planned = 0;
    bool finished = false;
    std::array<std::int64_t, 2> wins{};
    std::int64_t ties = 0;
    std::string detail;  ///< Why it could not be played.
    /// Lists leave out these two.
    std::string games;     ///< As lines of games.jsonl.
    std::string failures;  ///< A JSON pair. Each is for its own player's eyes only.
};

/// Between the bots that are active now. The challenger's oldest challenges make room.
Id add_challenge(const Settings& settings, Writing& db, const Member& challenger, const std::string& opponent);
/// Stores what has been played.
void record(Writing& db, const Challenge& challenge);

std::optional<Challenge> challenge_numbered(const Reading& db, Id id);
/// The latest that a member made or received, or with no member the latest of all. Newest first.
std::vector<Challenge> latest_challenges(const Reading& db, std::optional<Id> member);

}  // namespace arbitro::arena
