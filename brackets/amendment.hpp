#pragma once

#include <span>

#include "brackets/bracket.hpp"

namespace arbitro {

/// What a ruling makes of a tournament.
struct Amendment {
    /// With the ruling, completed, as its last.
    Setup setup;
    /// The matches whose records no longer stand, in order: the ruling's `superseded`, and any trial.
    std::vector<MatchId> undone;
};

/// By its public name.
bool has_withdrawn(const Setup& setup, std::string_view name);

/// Works out a ruling of which the kind, the subject, the reason and the salt are given. `entered` is the entrant that
/// it adds, or that takes the place of its namesake. `begun` lists in order the matches that have anything on record.
/// Throws InputError, with the cause, if the ruling makes no sense.
Amendment amend(const Bracket& bracket, Ruling ruling, const std::optional<Entrant>& entered,
                std::span<const MatchId> begun);

}  // namespace arbitro
