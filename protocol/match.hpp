#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "protocol/record.hpp"
#include "protocol/rules.hpp"

namespace arbitro {

/// Which games a match, or a fixed range of a long one, consists of.
struct MatchPlan {
    int first_game = 1;
    int last_game = 2;
    bool replay_ties = true;
    /// Further pairs of games that are played while the match is level.
    int extra_pairs = 0;

    friend bool operator==(const MatchPlan&, const MatchPlan&) = default;
};

/// What one player did over some games.
struct Tally {
    std::int64_t won = 0;
    std::int64_t lost = 0;
    std::int64_t tied = 0;
    std::int64_t found = 0;    ///< Games in which it found the code…
    std::int64_t guesses = 0;  ///< …and its guesses in those.

    Tally& operator+=(const Tally& more);
    friend bool operator==(const Tally&, const Tally&) = default;
};

/// All that a format needs to know of a match. Pairs are in the order of the match's players.
struct MatchResult {
    std::array<Tally, 2> tallies;
    /// The fault that disqualifies a player. Under `forfeit_game` there is none.
    std::array<std::optional<Fault>, 2> faults;
    std::int64_t games = 0;  ///< Replays and forfeits included.

    bool ended_by_fault() const { return faults[0] || faults[1]; }
    void add(const GameRecord& game, OnFault on_fault);
    /// Adds a later range of the same match.
    MatchResult& operator+=(const MatchResult& later);
    friend bool operator==(const MatchResult&, const MatchResult&) = default;
};

/// A match as a state machine: given its games so far, which one is next.
class Match {
public:
    Match(const Rules& rules, const MatchPlan& plan);

    /// Nothing once the match is over.
    std::optional<GameSlot> next() const { return next_; }
    /// `game` is the one that next() named.
    void add(const GameRecord& game);
    const MatchResult& result() const { return result_; }

private:
    std::optional<GameSlot> after(const GameRecord& game) const;

    MatchPlan plan_;
    int max_replays_;
    OnFault on_fault_;
    std::optional<GameSlot> next_;
    MatchResult result_;
};

}  // namespace arbitro
