#pragma once

#include "referee/entries/build.hpp"
#include "results/ledger.hpp"

namespace arbitro {

struct RulingRequest {
    /// Its kind, its subject and its reason.
    Ruling ruling;
    /// What it adds, or puts in the place of an entrant's program.
    std::optional<Entry> entry;
    /// For its build. By default, the tournament's.
    std::optional<SandboxMode> sandbox;
    bool dry_run = false;
};

/// What a ruling does.
struct RulingEffect {
    struct Undone {
        MatchId id;
        std::array<std::string, 2> players;
        std::optional<MatchResult> result;
        std::int64_t games = 0;
    };

    Setup setup;  ///< With the ruling as its last.
    std::vector<Undone> undone;
};

/// Unless it is a dry run: commits all of the ruling at once, reads the ledger afresh, and publishes. Throws
/// InputError, having changed nothing, if the ruling makes no sense or its entry does not build. The caller holds the
/// folder's lock.
RulingEffect make_ruling(Ledger& ledger, RulingRequest request, const Context& context);

}  // namespace arbitro
