#pragma once

#include <functional>
#include <map>

#include "brackets/bracket.hpp"
#include "results/store.hpp"
#include "results/warnings.hpp"

namespace arbitro {

/// A tournament on disk: its store, and the bracket that the store's results lead to.
class Ledger {
public:
    /// A writer must hold the folder's lock.
    Ledger(const Path& folder, Database::Mode mode);

    const Path& folder() const { return folder_; }
    const Bracket& bracket() const { return bracket_; }
    const Store& store() const { return store_; }
    Store& store() { return store_; }

    /// Whether play has begun, as against a draw that is only scheduled.
    bool started() const { return started_; }
    void mark_started();

    /// Whether a range of a match in play has yet to be finished, and would count.
    bool awaits(UnitId id) const;
    /// Stores a unit, finished or not, unless it is no longer awaited. The caller commits.
    void record(const UnitRecord& unit);

    UnitRecord finished_unit(UnitId id) const;
    /// In order: the units that count if the match is finished, and otherwise those that have been played so far.
    void each_unit(MatchId id, const std::function<void(const UnitRecord&)>& visit) const;
    /// Moves `next` past each finished match that follows it without a gap, and visits them: the order of games.jsonl.
    void each_finished(MatchId& next, const std::function<void(MatchId, const Pairing&)>& visit) const;

    /// About the entrants' files, and about the games in games.jsonl.
    std::vector<Warning> warnings() const;

private:
    /// A match in play: the sum of its first ranges, and those that finished ahead of their turn.
    struct Progress {
        std::vector<MatchPlan> ranges;
        std::size_t summed = 0;
        MatchResult sum;
        std::map<int, MatchResult> early;  ///< By first game.
    };

    void count(UnitId id, MatchResult result);

    Path folder_;
    Store store_;
    Bracket bracket_;
    std::map<MatchId, Progress> in_play_;
    bool started_;
    // Brought up to date only when asked, and then from where it stopped.
    mutable std::optional<RepeatWatch> repeats_;
    mutable MatchId next_to_watch_{1, 1};
};

}  // namespace arbitro
