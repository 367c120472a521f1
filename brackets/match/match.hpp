#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "brackets/match/luck.hpp"
#include "brackets/match/record.hpp"
#include "brackets/match/rules.hpp"

namespace arbitro {

/// Which games a match, or a fixed range of a long one, consists of.
struct MatchPlan {
    int first_game = 1;
    int last_game = 2;
    bool replay_ties = true;
    /// Further pairs of games that are played while the match is level.
    int extra_pairs = 0;
    /// A game may depend on those before it, so the match cannot be played in ranges.
    bool whole = false;

    friend bool operator==(const MatchPlan&, const MatchPlan&) = default;
};

/// What one player did over some games.
struct Tally {
    std::int64_t won = 0;
    std::int64_t lost = 0;
    std::int64_t tied = 0;
    std::int64_t found = 0;      ///< Games in which it found the code, or in an exam all its games…
    std::int64_t guesses = 0;    ///< …and its guesses in those.
    std::int64_t forfeited = 0;  ///< Of the games lost, those lost by its own fault.

    // In an exam.
    Scores scores;
    Scores solved;  ///< Of those games alone.
    std::int64_t timeouts = 0;
    std::int64_t microseconds = 0;  ///< On its own clock.
    std::int64_t slowest_microseconds = 0;

    Tally& operator+=(const Tally& more);
    friend bool operator==(const Tally&, const Tally&) = default;
};

/// What the first player's game of an exam adds to the last five of those.
Tally exam_tally(const Rules& rules, const GameRecord& game);

enum class ExamEnd { none, out_of_time, given_up };
/// Why an exam with a budget has no further game, however many are left.
ExamEnd end_of_exam(const Rules& rules, const Tally& tally);
inline constexpr int fewest_exam_games = 20;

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
    /// An exam may go on from what the first player has `done`, which its result then includes.
    Match(const Rules& rules, const MatchPlan& plan, const Tally& done = {});

    /// Nothing once the match is over.
    std::optional<GameSlot> next() const { return next_; }
    /// The record of that game if it is not to be played, since a player has been given up on.
    std::optional<GameRecord> unplayed_game() const;
    /// `game` is the one that next() named.
    void add(const GameRecord& game);
    const MatchResult& result() const { return result_; }

private:
    std::optional<GameSlot> after(const GameRecord& game) const;
    void add_exam_game(const GameRecord& game);

    MatchPlan plan_;
    Rules rules_;
    std::array<int, 2> timeouts_in_a_row_{};
    std::optional<GameSlot> next_;
    MatchResult result_;
};

}  // namespace arbitro
