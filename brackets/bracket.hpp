#pragma once

#include <map>
#include <memory>
#include <set>
#include <vector>

#include "brackets/format.hpp"

namespace arbitro {

/// A tournament's course so far: its format, fed with results. Playing, resuming and verifying all drive one of these.
class Bracket {
public:
    /// Draws the first phase. Throws InputError for a setup that cannot be played.
    explicit Bracket(Setup setup);

    const Setup& setup() const { return *setup_; }
    const std::string& name_of(EntrantId entrant) const { return setup_->entrants[entrant].name; }

    /// Every phase drawn so far. Until the tournament is finished, the last is in play.
    const std::vector<Phase>& phases() const { return phases_; }
    bool finished() const { return unplayed_ == 0; }
    /// Null if no such match has been drawn.
    const Pairing* find(MatchId id) const;

    /// Gives a match of the phase in play its result. The last one draws the next phase.
    void record(MatchId id, MatchResult result);

    /// Sorted; with the champion and the prizes once finished.
    std::vector<Standing> standings() const;

private:
    struct Withdrawal {
        int phase = 0;  ///< The last that it may be drawn in.
        std::set<MatchId> upheld;
    };

    void take_in(const Ruling& ruling);
    void draw();
    void withdraw_up_to(int phase);

    std::unique_ptr<const Setup> setup_;
    std::unique_ptr<Format> format_;
    std::vector<Phase> phases_;
    std::map<EntrantId, Withdrawal> withdrawals_;
    std::size_t unplayed_ = 0;
};

}  // namespace arbitro
