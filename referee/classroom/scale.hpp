#pragma once

// From a score to a mark, along two straight lines:
//
//     exam_limit -> 0        house:consistent's score -> pass        house:deep's score, or less -> top
//
// With scores of 5.67 and 5.41, a pass of 5 and a top of 10, a score of 5.54 is half way, and earns 7.5.

#include "base/context.hpp"
#include "base/histogram.hpp"
#include "brackets/setup.hpp"

namespace arbitro::classroom {

struct Grading {
    double top = 10;
    double pass = 5;
    double late_penalty = 0;
};

/// How a house bot does in an exam.
struct Yardstick {
    double score = 0;
    Histogram histogram;
};

struct Scale {
    /// To two decimals.
    double mark_for(double score, bool late) const;

    Grading grading;
    int limit = 0;
    Yardstick consistent;
    Yardstick deep;
};

/// The two house bots sit the exam, whether or not they were entered.
Scale scale_of(const Setup& exam, const Grading& grading, const Context& context);

}  // namespace arbitro::classroom
