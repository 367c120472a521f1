#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "referee/author/match/statistics.hpp"
#include "results/store.hpp"

namespace arbitro::head_to_head {

/// The game that a fault ended, and the match with it.
struct Forfeit {
    UnitId unit;
    int game = 0;
    std::array<std::optional<Fault>, 2> faults;  ///< The first bot's and the other's.
};

/// Puts the games of a match back in their fixed order, so that what it concludes never depends on which job was
/// quicker.
class Scoreboard {
public:
    static constexpr std::size_t losses_kept = 5;

    explicit Scoreboard(std::optional<Sprt> sprt) : sprt_(sprt) {}

    /// What has been played of one range so far. Ranges come in any order, and each any number of times.
    void add(const UnitRecord& record);

    /// The games from the first on without a gap, as far as a verdict or a forfeit.
    const Score& in_order() const { return in_order_; }
    /// The best figure so far. That is every game played, unless a test or a forfeit makes their order matter.
    const Score& score() const { return sprt_ || forfeit_ ? in_order_ : played_; }
    Sprt::Verdict verdict() const { return verdict_; }
    const std::optional<Forfeit>& forfeit() const { return forfeit_; }
    /// The numbers of the first games that the first bot lost.
    const std::vector<int>& first_losses() const { return first_losses_; }

private:
    /// Which count of a Score a game adds to.
    using Count = std::int64_t Score::*;

    void advance();

    std::optional<Sprt> sprt_;
    std::map<int, std::size_t> bytes_read_;  ///< Of each range, by its first game.
    std::map<int, Count> early_;             ///< By game, as is early_forfeits_.
    std::map<int, Forfeit> early_forfeits_;
    Score played_;
    Score in_order_;
    Sprt::Verdict verdict_ = Sprt::Verdict::undecided;
    std::optional<Forfeit> forfeit_;
    std::vector<int> first_losses_;
};

}  // namespace arbitro::head_to_head
