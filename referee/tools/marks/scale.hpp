#pragma once

// From a score to a mark, along two straight lines:
//
//     exam_limit -> 0        house:consistent's score -> pass        house:deep's score, or less -> top
//
// With scores of 5.67 and 5.41, a pass of 5 and a top of 10, a score of 5.54 is half way, and earns 7.5.

#include <cstdint>
#include <vector>

#include "base/context.hpp"
#include "brackets/setup.hpp"
#include "protocol/record.hpp"

namespace arbitro::marks {

/// The side of an exam's game that the entrant took.
inline Side entrants_side(const GameRecord& game) {
    return game.slot.player(starter) == 0 ? starter : second;
}

/// How many games took each number of guesses.
struct Histogram {
    std::vector<std::int64_t> games;  ///< By the number of guesses.

    void add(int guesses);
    /// An exam's game, as it counts.
    void add(const GameRecord& game, Side side, int limit);
    double share(int guesses) const;
};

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
    /// The two house bots sit the exam, whether or not they were entered.
    Scale(const Setup& exam, const Grading& given, const Context& context);

    /// To two decimals.
    double mark_for(double score, bool late) const;

    Grading grading;
    int limit;
    Yardstick consistent;
    Yardstick deep;
};

}  // namespace arbitro::marks
