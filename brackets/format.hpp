#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "brackets/phase.hpp"
#include "brackets/standing.hpp"

namespace arbitro {

/// Who plays next and how they rank: a pure function of the setup and the results that it has been told. The order
/// in which a phase's results are told changes nothing.
class Format {
public:
    explicit Format(const Setup& setup) : setup_(setup), seeds_(setup.seed), rows_(opening_standings(setup, seeds_)) {}
    virtual ~Format() = default;

    /// The next phase, once every match of the one before has its result. Nothing at the end.
    virtual std::optional<Phase> draw(int number) = 0;
    /// Takes in a match that now has its result, and says who advanced.
    virtual void settle(MatchId id, Pairing& pairing) = 0;
    /// The table so far, sorted.
    virtual std::vector<Standing> standings() const = 0;

    /// At the end: whether the table says who is best, so that there is a champion and prizes.
    virtual bool is_decided() const { return true; }

    /// It is drawn no more. Any match that it is already in must still be settled.
    void withdraw(EntrantId entrant);

protected:
    /// The active entrants, in the order of a phase's draw, or of their seeding.
    std::vector<EntrantId> field_in_draw_order(int phase) const;
    /// Takes out of a field those that joined by a ruling, and returns them in the order that they did. Their matches
    /// come last in a format of one phase, so that every other keeps its number.
    std::vector<EntrantId> take_late(std::vector<EntrantId>& field) const;

    const Setup& setup_;
    Seeds seeds_;
    std::vector<Standing> rows_;  ///< By EntrantId.
};

/// The setup must outlive the format. Throws InputError if it cannot be played.
std::unique_ptr<Format> make_format(const Setup& setup);

/// For FormatTraits::make.
template <typename Kind>
std::unique_ptr<Format> construct_format(const Setup& setup) {
    return std::make_unique<Kind>(setup);
}

}  // namespace arbitro
