#include "referee/classroom/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/json_values.hpp"
#include "referee/classroom/template.hpp"

namespace arbitro::classroom {
namespace {

Json histogram_rows(const Histogram& own, const Scale& scale, const Language& say) {
    const std::array columns{&own, &scale.consistent.histogram, &scale.deep.histogram};
    double widest = 0;
    for (int guesses = 1; guesses <= scale.limit; ++guesses) {
        for (const Histogram* column : columns) widest = std::max(widest, column->share(guesses));
    }
    Json rows = Json::array();
    for (int guesses = 1; guesses <= scale.limit; ++guesses) {
        const auto shows = [&](const Histogram* column) { return column->share(guesses) >= 0.0005; };
        if (own[guesses] == 0 && std::ranges::none_of(columns, shows)) continue;
        Json bars = Json::array();
        for (const Histogram* column : columns) {
            const double share = column->share(guesses);
            bars.push_back({{"share", share == 0 ? "" : say.decimal(100 * share, 1)},
                            {"width", Language().decimal(50 * share / widest, 1)}});
        }
        rows.push_back({{"guesses", guesses}, {"bars", std::move(bars)}});
    }
    return rows;
}

Json costly_rows(const std::vector<CostlyGuess>& guesses, const Language& say) {
    Json rows = Json::array();
    for (const CostlyGuess& guess : guesses) {
        Json moves = Json::array();
        for (const Move& move : std::span(guess.moves).first(guess.moves.size() - 1))
            moves.push_back(move.guess.text() + ' ' + move.clue.text());
        rows.push_back({{"game", guess.game},
                        {"moves", std::move(moves)},
                        {"codes", say.count(guess.codes)},
                        {"guess", guess.moves.back().guess.view()},
                        {"better", guess.better.view()},
                        {"saving", say.decimal(guess.saving, 2)}});
    }
    return rows;
}

}  // namespace

std::string feedback_page(const Mark& mark, const GamesReview& review, const Scale& scale, const std::string& exam,
                          const Language& language) {
    const Standing& row = mark.standing;
    const Grading& grading = scale.grading;
    Json page{{"name", mark.name()},
              {"exam", exam},
              {"id", or_null(mark.entrant->id)},
              {"pseudonym", mark.entrant->real_name ? mark.entrant->name : ""},
              {"mark", language.decimal(*mark.mark, 2)},
              {"top", language.decimal(grading.top)},
              {"fault", mark.fault ? json_of(*mark.fault, language) : Json()},
              {"forfeits", row.tally.forfeited > 0 ? language.count(row.tally.forfeited) : ""}};
    if (mark.earns_nothing()) return rendered("feedback.html", page, language);

    page["played"] = {
        {"games", language.count(row.tally.scores.games)},
        {"score", language.decimal(*row.score(), 3)},
        {"limit", scale.limit},
        {"consistent", language.decimal(scale.consistent.score, 3)},
        {"deep", language.decimal(scale.deep.score, 3)},
        {"pass", language.decimal(grading.pass)},
        {"penalty", mark.entrant->late && grading.late_penalty > 0 ? language.decimal(grading.late_penalty) : ""},
        {"histogram", histogram_rows(review.histogram, scale, language)},
        {"searched", std::min<std::int64_t>(Reviewer::games_searched, row.tally.scores.games)},
        {"any_costly", !review.costliest.empty()},
        {"costly", costly_rows(review.costliest, language)}};
    if (mark.interval && (*mark.interval)[0] < (*mark.interval)[1]) {
        page["interval"] = {{"low", language.decimal((*row.score_interval())[0], 3)},
                            {"high", language.decimal((*row.score_interval())[1], 3)},
                            {"mark_low", language.decimal((*mark.interval)[0], 1)},
                            {"mark_high", language.decimal((*mark.interval)[1], 1)}};
    }
    return rendered("feedback.html", page, language);
}

}  // namespace arbitro::classroom
