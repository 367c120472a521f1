#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "protocol/units.hpp"
#include "protocol/variant.hpp"

namespace arbitro {

enum class OnFault { disqualify, forfeit_game };

/// Every setting that affects play. The defaults are the contest's.
struct Rules {
    Variant variant;
    Milliseconds move_time = std::chrono::minutes(4);
    std::optional<Milliseconds> start_time;
    int max_guesses = 100;
    int max_replays = 20;
    int max_stalled_phases = 20;
    OnFault on_fault = OnFault::disqualify;
    std::int64_t memory_bytes = std::int64_t{512} << 20;
    int games_per_pairing = 20;
    int playoff_games = 0;

    /// The limit for starting up, as far as the question.
    Milliseconds start_limit() const { return start_time.value_or(std::max(move_time, Milliseconds(10'000))); }
};

}  // namespace arbitro
