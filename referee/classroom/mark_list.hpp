#pragma once

#include <functional>

#include "referee/games/fault_report.hpp"
#include "referee/games/marking.hpp"
#include "referee/games/review.hpp"
#include "results/ledger.hpp"

namespace arbitro::classroom {

/// A warning, as it bears on one entrant.
struct OwnWarning {
    std::string_view kind;
    std::vector<std::string> others;  ///< The first few.
    std::size_t more = 0;
};

struct Mark {
    Entrant entrant;  ///< It is late if the try that counts was.
    bool withdrawn = false;
    Tally tally;
    Grade grade;
    std::optional<FaultReport> fault;  ///< Its first.
    std::vector<OwnWarning> warnings;
    std::vector<Ruling> rulings;
    bool is_earlier_try = false;
    /// Takes a while.
    std::function<GamesReview(const Reviewer&)> review;

    const std::string& name() const { return entrant.private_name(); }
    std::optional<double> mark() const { return withdrawn ? std::nullopt : std::optional(grade.mark); }
    std::int64_t failed() const { return tally.scores.games - tally.won; }
};

/// A class's marks, with all that they came from.
struct MarkList {
    std::string title;  ///< Empty if it was given none.
    Rules rules;
    int games = 0;  ///< That each was to play. 0 if that is not settled.
    Scale scale;
    std::vector<Mark> marks;

    /// Works out its grade.
    void grade(Mark& mark) const;
    void sort_by_name();
};

/// Throws InputError unless the tournament is an exam, and over. The marks refer to the ledger.
MarkList marks_of(const Ledger& ledger, const Grading& grading, const Context& context);

}  // namespace arbitro::classroom
