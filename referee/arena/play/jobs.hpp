#pragma once

// What there is to do, going by the store alone.

#include <set>

#include "referee/arena/arena.hpp"

namespace arbitro::arena {

struct Job {
    enum class Kind { test, challenge, refinement };
    using Key = std::pair<Kind, Id>;

    Kind kind = Kind::test;
    Id id = 0;  ///< Of the version or the challenge.
    Id member = 0;
    std::string name;  ///< The member's.
    int version = 0;   ///< Its number; 0 for a challenge.
    Moment asked = 0;

    Key key() const { return {kind, id}; }
};

std::string_view name_of(Job::Kind kind);

/// Those that somebody is waiting for. Of one member's tests the newest comes first, and of challenges the oldest.
std::vector<Job> jobs_asked_for(const Reading& db);
/// Those that have cost least first. None while the arena is closed.
std::vector<Job> refinements_due(const Settings& settings, const Reading& db);
/// The versions that are active, waiting, or due in a challenge.
std::set<Id> versions_in_use(const Reading& db);

}  // namespace arbitro::arena
