#pragma once

#include <array>
#include <deque>
#include <optional>
#include <string>

#include "base/json.hpp"
#include "brackets/match/match.hpp"
#include "brackets/match_id.hpp"

namespace arbitro {

/// A match in play, or one range of a long one, as far as spectators may see it. It has no secret, no guess that hit,
/// and no fault's detail, which may quote either.
class LiveMatch {
public:
    static constexpr std::size_t max_games_listed = 50;

    /// The names are in the order of the match's players. The rules must outlive it.
    LiveMatch(const Rules& rules, MatchId id, std::array<std::string, 2> names, int first_game);

    void moved(const GameRecord& game);
    void ended(const GameRecord& game);

    /// An item of live.json's `games`.
    Json json() const;

private:
    using Moves = std::array<std::vector<Move>, 2>;

    struct Verdict {
        GameSlot slot;
        Outcome outcome;
        std::optional<Side> winner;
        std::array<std::optional<FaultKind>, 2> faults;
    };

    Json slot_json(GameSlot slot) const;
    Json moves_json(const Moves& moves) const;
    Json verdict_json(const Verdict& verdict) const;

    const Rules* rules_;
    MatchId id_;
    std::array<std::string, 2> names_;
    int first_game_;
    GameSlot slot_;
    Moves moves_;
    std::array<std::int64_t, 2> won_{};  ///< By player.
    std::deque<Verdict> verdicts_;
    Moves last_finished_;
};

}  // namespace arbitro
