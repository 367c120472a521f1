#pragma once

#include "referee/tools/marks/diagnosis.hpp"
#include "referee/tools/marks/scale.hpp"
#include "results/ledger.hpp"

namespace arbitro::marks {

/// An entrant's first fault, with all that bears on it.
struct Evidence {
    Fault fault;
    int game = 0;         ///< 0 for a build.
    bool started = true;  ///< It had shown its secret.
    std::string dialogue;
    std::string log;

    Diagnosis diagnosis() const { return diagnosis_of(fault, started); }
    /// The last that the bot wrote.
    std::string last_log_line() const;
};

/// A warning, as it bears on one entrant.
struct Lead {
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
    std::optional<Evidence> evidence;
    std::vector<Lead> leads;

    const std::string& name() const { return entrant->private_name(); }
    /// It could not play, was disqualified, or lost every game to a fault.
    bool earns_nothing() const {
        return standing.struck_off() || standing.tally.forfeited >= standing.tally.scores.games;
    }
};

/// In lower case and without accents, to sort or compare by. A hard space becomes a plain one.
std::string plain_letters(const std::string& text);

/// Throws InputError unless the tournament is an exam, and over.
void require_finished_exam(const Ledger& ledger);

/// By name. They refer to the ledger.
std::vector<Mark> marks_of(const Ledger& ledger, const Scale& scale);

}  // namespace arbitro::marks
