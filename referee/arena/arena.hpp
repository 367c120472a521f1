#pragma once

#include "base/context.hpp"
#include "referee/arena/settings.hpp"
#include "referee/arena/store.hpp"

namespace arbitro::arena {

inline constexpr int default_port = 8048;

/// An arena's folder: its settings and its store.
struct Arena {
    /// Throws InputError if there is no arena there.
    explicit Arena(const Path& given);

    const Path folder;  ///< Absolute.
    const Settings settings;
    ArenaStore store;
};

/// Makes an arena in a folder, unless it holds one. Returns the folder.
const Path& founded(const Path& folder, Observer& observer);

/// Throws InputError if members have scores under other rules than those of the settings.
void require_same_rules(const Arena& arena, const Reading& db);
/// As that, and then the scores to come are tied to these rules.
void adopt_rules(const Arena& arena, Writing& db);

enum class Status { upcoming, open, closed };

std::string_view name_of(Status status);
/// Of `opens`, `closes` and the organiser's word, the latest decides.
Status status_of(const Settings& settings, const Reading& db);
void set_closed(Writing& db, bool closed);
/// Throws Refusal.
void require_open(const Settings& settings, const Reading& db);

/// The address that people see, ending in a slash. Throws InputError.
std::string checked_url(const std::string& url);
/// The one that `host` last had.
std::string url_of(const Reading& db);

}  // namespace arbitro::arena
