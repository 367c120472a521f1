#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "base/units.hpp"
#include "protocol/variant.hpp"

namespace arbitro {

enum class OnFault { disqualify, forfeit_game };

/// Names the rules of play and of ranking, with the derivation of draws and seeds. A change to any needs a new number,
/// beside the old behaviour. Under 1, a gauntlet is ranked by total points. Under 2, an exam has no budget of time, and
/// its luck goes by a formula.
inline constexpr int newest_rules_version = 3;

/// What a match is played by. The defaults are the contest's.
struct Rules {
    Variant variant;
    Milliseconds move_time = std::chrono::minutes(4);
    std::optional<Milliseconds> start_time;
    int max_guesses = 100;
    int max_replays = 20;
    OnFault on_fault = OnFault::disqualify;
    std::int64_t memory_bytes = std::int64_t{512} << 20;
    /// Each side's guesses pass through a secret renaming of digits and places.
    bool relabel = false;
    /// For all of one side's moves in a game.
    std::optional<Milliseconds> game_time;
    /// After so many timeouts in a row, a player's remaining games of the match are forfeited unplayed. In an exam with
    /// a budget they end it, if nothing has been solved. 0 for never.
    int give_up_after = 0;
    /// 0 except in an exam, where it is also `max_guesses`.
    int exam_limit = 0;
    /// An exam's budget for each entrant, on its own clock.
    std::optional<Milliseconds> exam_time;
    /// The least that a tape has for a move, whose time is emulated.
    std::optional<Milliseconds> tape_time;
    /// The organiser's list, from which an exam draws its secrets, and any other game is dealt both. It is private, so
    /// those who know only that there is one have an empty list.
    std::shared_ptr<const std::vector<Code>> secrets;
    int version = newest_rules_version;

    bool is_exam() const { return exam_limit > 0; }

    /// The codes that fit some clues can be listed, and are equally likely. Otherwise a score is the plain mean.
    bool has_even_odds() const { return variant.is_small() && !secrets; }
    /// Whether a fixed secret or opening can gain or lose anything.
    bool wants_variety() const { return version < 3 || !(relabel || is_exam() || secrets); }
    /// The limit for starting up, as far as the question.
    Milliseconds start_limit() const { return start_time.value_or(std::max(move_time, Milliseconds(10'000))); }
};

}  // namespace arbitro
