#pragma once

//     mark = quality × (1 − fault_weight × the share of games failed)
//
// With anchors of 5.41 and 5.67, a score of 5.54 over the solved games is half way from 6 to 10, so its quality is 8.
// If 1 game in 50 is forfeited or unsolved, the mark is 8 × 0.96 = 7.68.

#include "base/context.hpp"
#include "brackets/match/match.hpp"
#include "brackets/setup.hpp"

namespace arbitro {

/// Fills in the yardsticks and `in_order`, which are constants of the board and of any list of secrets.
void measure_house_bots(Marking& marking, const Rules& rules, const Context& context);

/// What `marks` may be told. Each is out of its `top`.
struct Grading {
    std::optional<double> top;
    std::optional<double> pass;
    double late_penalty = 0;
};

struct Grade {
    std::optional<double> quality;  ///< None if it solved nothing.
    double reliability = 0;         ///< What its failed games leave of that, from 0 to 1.
    double mark = 0;
    std::optional<std::array<double, 2>> interval;  ///< 95%
};

class Scale {
public:
    /// Throws InputError.
    Scale(const Rules& rules, Marking measured, const Grading& grading = {});
    /// Under rules_version 2 the house bots sit the exam itself.
    static Scale of(const Setup& exam, const Grading& grading, const Context& context);

    double quality_for(double score) const;
    /// With `points_added`, and to two decimals.
    Grade grade(const Tally& tally, double points_added = 0) const;
    /// What an entrant's adjustments come to on this scale.
    double scaled(double amount) const { return amount * top / marking.top; }

    Marking marking;
    double top;
    double pass;
    double late_penalty;
    /// A failed game is a matter of its own. Under rules_version 2 it counts as exam_limit in the score.
    bool in_two_parts;
    /// {score, quality}, the best first. Straight lines join them.
    std::vector<std::array<double, 2>> points;
};

}  // namespace arbitro
