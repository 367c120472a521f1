#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/context.hpp"

namespace arbitro {

/// What an audit found. All its text is printable.
struct AuditReport {
    /// The first thing in the files that the rules and the seed do not bear out. The audit stops there.
    std::optional<std::string> difference;
    bool finished = false;
    std::int64_t games = 0;
    std::int64_t matches = 0;
    std::string commitment;
    /// What these files gave no means of checking.
    std::vector<std::string> unchecked;
};

/// Replays a tournament from the standings.json and games.jsonl in a folder. A file that cannot be read as one of
/// those is an InputError.
AuditReport audit_tournament(const Path& folder, Observer& observer);

}  // namespace arbitro
