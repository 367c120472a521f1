#pragma once

#include "referee/classroom/scale.hpp"
#include "referee/games/fault_report.hpp"
#include "results/ledger.hpp"

namespace arbitro::classroom {

/// A warning, as it bears on one entrant.
struct OwnWarning {
    std::string_view kind;
    std::vector<std::string> others;  ///< The first few.
    std::size_t more = 0;
};

struct Mark {
    Standing standing;
    const Entrant* entrant = nullptr;
    std::optional<MatchId> match;
    std::optional<double> mark;                     ///< None for an entrant that has withdrawn.
    std::optional<std::array<double, 2>> interval;  ///< Of the mark, from that of the score.
    std::optional<FaultReport> fault;               ///< Its first.
    std::vector<OwnWarning> warnings;

    const std::string& name() const { return entrant->private_name(); }
    /// It could not play, was disqualified, or lost every game to a fault.
    bool earns_nothing() const {
        return standing.struck_off() || standing.tally.forfeited >= standing.tally.scores.games;
    }
};

/// Throws InputError unless the tournament is an exam, and over.
void require_finished_exam(const Ledger& ledger);

/// By name. They refer to the ledger.
std::vector<Mark> marks_of(const Ledger& ledger, const Scale& scale);

}  // namespace arbitro::classroom
