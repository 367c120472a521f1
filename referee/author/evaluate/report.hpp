#pragma once

// What `solve` and `evaluate` print.

#include <string>

#include "referee/author/evaluate/examination.hpp"
#include "referee/author/evaluate/odds.hpp"
#include "referee/games/marking.hpp"
#include "results/json.hpp"

namespace arbitro {

/// The histogram as a chart, the total, and the worst secrets.
std::string counts_text(const solver::GuessCounts& counts, const Variant& variant, bool colour);
/// The keys that both commands' JSON has.
Json counts_json(const solver::GuessCounts& counts, const Variant& variant);

struct Evaluation {
    std::string bot;
    std::string seed;
    Rules rules;
    Examination examination;
    std::vector<RaceOdds> odds;
    std::optional<Grade> grade;
};

std::string evaluation_text(const Evaluation& evaluation, bool colour);
std::string evaluation_json(const Evaluation& evaluation);

}  // namespace arbitro
