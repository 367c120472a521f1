#pragma once

#include "brackets/format.hpp"
#include "brackets/round_robin.hpp"

namespace arbitro {

/// What the formats that knock entrants out share: phases until at most one is left, the trial of a winner that has
/// never been started, the playoff, and the order of the table.
class Elimination : public Format {
public:
    explicit Elimination(const Setup& setup) : Format(setup), started_(rows_.size()) {}

    std::optional<Phase> draw(int number) final;
    void settle(MatchId id, Pairing& pairing) final;
    std::vector<Standing> standings() const final;

private:
    /// A phase for two or more entrants, given in the order of its draw. Nothing if play should stop all the same.
    virtual std::optional<Phase> draw_among(int number, std::vector<EntrantId> field) = 0;
    /// Of a player without a fault, in a match that was played.
    virtual bool is_knocked_out(const Pairing& pairing, int player) const = 0;

    std::optional<Phase> draw_playoff(int number);

    std::vector<bool> started_;  ///< By EntrantId.
    std::optional<PointsTable> playoff_;
};

}  // namespace arbitro
