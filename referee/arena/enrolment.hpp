#pragma once

// Inviting a list of people at once.

#include <string>
#include <vector>

#include "base/table.hpp"
#include "referee/arena/members.hpp"
#include "referee/classroom/sheet.hpp"

namespace arbitro::arena {

struct Enrolment {
    std::vector<Invitation> invited;
    /// Those whose ids show that they are members already. They keep their links.
    std::vector<std::string> passed_over;
};

/// Namesakes in the list become "Ana" and "Ana (2)". With `again`, whoever is a member gets a new key; without it, a
/// name that may be a member's is refused. Throws Refusal.
Enrolment enrol(Writing& db, const std::vector<classroom::Listed>& people, bool again);

/// For a mail merge: name, id, email and link.
Table links_table(const std::vector<Invitation>& invited, const std::string& url);

}  // namespace arbitro::arena
