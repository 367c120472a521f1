#pragma once

#include <optional>
#include <vector>

#include "bots/solver/large/climbing.hpp"

namespace arbitro::solver {

/// How many times the usual work a move gets on this board.
int effort_on(const Variant& variant);

/// `consistent` and `deep` on a board whose codes cannot be listed. It keeps a sample of the codes that fit, until they
/// are few enough to find them all. Its effort is counted in steps, and all is in integers, so one seed gives one game.
class Searcher : public sdk::Bot {
public:
    /// One that does not weigh its guesses plays a code of the sample.
    Searcher(const Variant& variant, bool weighs);

    Code choose_guess(const sdk::Position& position, Random& random) override;

private:
    Code opening(Random& random);
    /// Returns a code to play if it has found none that fits.
    Pegs update(const Evidence& evidence, Random& random);

    Variant variant_;
    std::optional<Climber> climber_;
    std::optional<Code> opening_;  ///< Each game has it under a new relabelling.
    std::int64_t sample_size_;
    std::vector<Pegs> codes_;
    bool are_all_ = false;
    std::int64_t estimate_ = 0;  ///< Of how many fit.
};

}  // namespace arbitro::solver
