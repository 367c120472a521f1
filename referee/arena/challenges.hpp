#pragma once

// Games between two bots, at one member's wish. Whatever is not met throws Refusal.

#include <array>

#include "referee/arena/members.hpp"
#include "referee/arena/versions.hpp"

namespace arbitro::arena {

/// Every pair has the challenger first.
struct Challenge {
    Id id = 0;
    std::array<Id, 2> members{};
    std::array<std::string, 2> names;        ///< Two of one member's have their versions too.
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

/// The active bot of the member with that name.
Version rival_named(const Reading& db, const std::string& name);
/// Of the challenger's active bot, against a version of anybody's. Its oldest challenges make room.
Id add_challenge(const Settings& settings, Writing& db, const Member& challenger, const Version& rival);
/// Stores what has been played.
void record(Writing& db, const Challenge& challenge);

/// The two ends of what one player wrote.
void add_to_log(Writing& db, Id challenge, int player, std::string_view text);
std::string log_of(const Reading& db, Id challenge, int player);

std::optional<Challenge> challenge_numbered(const Reading& db, Id id);
/// The latest that a member made or received, or with no member the latest of all. Newest first.
std::vector<Challenge> latest_challenges(const Reading& db, std::optional<Id> member);

}  // namespace arbitro::arena
