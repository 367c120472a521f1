#include "referee/classroom/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/json_values.hpp"
#include "base/units.hpp"
#include "referee/classroom/template.hpp"

namespace arbitro::classroom {
namespace {

Json histogram_rows(const Histogram& own, const MarkList& list, const Language& say) {
    const std::array columns{&own, &list.scale.marking.consistent.histogram, &list.scale.marking.best.histogram};
    double widest = 0;
    for (int guesses = 1; guesses <= list.rules.exam_limit; ++guesses) {
        for (const Histogram* column : columns) widest = std::max(widest, column->share(guesses));
    }
    Json rows = Json::array();
    for (int guesses = 1; guesses <= list.rules.exam_limit; ++guesses) {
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

Json games_played(const Mark& mark, const MarkList& list, const Language& say) {
    const Tally& tally = mark.tally;
    const Rules& rules = list.rules;
    const ExamEnd end = tally.scores.games < list.games ? end_of_exam(rules, tally) : ExamEnd::none;
    const auto seconds = [&](std::int64_t microseconds) {
        return say.decimal(static_cast<double>(microseconds) / 1e6, 2);
    };
    return {{"games", say.count(tally.scores.games)},
            {"of", list.games > tally.scores.games ? say.count(list.games) : ""},
            {"out_of_time", end == ExamEnd::out_of_time},
            {"given_up", end == ExamEnd::given_up ? say.count(rules.give_up_after) : ""},
            {"solved", say.count(tally.won)},
            {"unsolved", say.count(mark.failed() - tally.forfeited)},
            {"forfeited", say.count(tally.forfeited)},
            {"timeouts", tally.timeouts > 0 && rules.exam_time ? say.count(tally.timeouts) : ""},
            {"limit", rules.exam_limit},
            {"move_time", duration_text(rules.move_time)},
            {"unplayed_after",
             !rules.exam_time && tally.forfeited > 0 && rules.give_up_after > 0 ? say.count(rules.give_up_after) : ""},
            {"times", !rules.exam_time ? Json()
                                       : Json{{"slowest", seconds(tally.slowest_microseconds)},
                                              {"spent", seconds(tally.microseconds)},
                                              {"exam_time", duration_text(*rules.exam_time)}}}};
}

Json sum_of(const Mark& mark, const Scale& scale, const Language& say) {
    const Grade& grade = mark.grade;
    Json points = Json::array();
    for (const auto& [score, quality] : scale.points)
        points.push_back({{"score", say.decimal(score, 3)}, {"earns", say.decimal(quality, 2)}});
    return {{"score", say.decimal((scale.in_two_parts ? mark.tally.solved : mark.tally.scores).mean().value(), 3)},
            {"quality", say.decimal(grade.quality.value(), 2)},
            {"two_parts", scale.in_two_parts},
            {"weight", say.decimal(scale.marking.fault_weight)},
            {"failed", say.count(mark.failed())},
            {"reliability", say.decimal(grade.reliability, 3)},
            {"product", say.decimal(grade.quality.value() * grade.reliability, 2)},
            {"points", std::move(points)},
            {"consistent", say.decimal(scale.marking.consistent.score, 3)},
            {"best", say.decimal(scale.marking.best.score, 3)}};
}

}  // namespace

std::string feedback_page(const Mark& mark, const GamesReview& review, const MarkList& list, const Language& language) {
    const Scale& scale = list.scale;
    const Grade& grade = mark.grade;
    Json page{{"name", mark.name()},
              {"exam", list.title},
              {"id", or_null(mark.entrant.id)},
              {"pseudonym", mark.entrant.real_name ? mark.entrant.name : ""},
              {"mark", language.decimal(grade.mark, 2)},
              {"top", language.decimal(scale.top)},
              {"provisional", list.games == 0},
              {"played", mark.tally.scores.games > 0 ? games_played(mark, list, language) : Json()},
              {"sum", grade.quality ? sum_of(mark, scale, language) : Json()},
              {"penalty", mark.entrant.late && scale.late_penalty > 0 ? language.decimal(scale.late_penalty) : ""},
              {"less_luck", list.rules.has_even_odds()},
              {"earlier_try", mark.is_earlier_try},
              {"fault", mark.fault ? json_of(*mark.fault, language) : Json()}};
    for (const auto& [points, reason] : mark.entrant.adjustments)
        page["adjustments"].push_back(
            {{"points", (points < 0 ? "−" : "+") + language.decimal(std::abs(scale.scaled(points)), 2)},
             {"reason", reason}});
    for (const Ruling& ruling : mark.rulings)
        page["rulings"].push_back({{std::string(name_of(ruling.kind)), true},
                                   {"reason", ruling.reason},
                                   {"keep_better", ruling.keep_better},
                                   {"new_secrets", ruling.new_secrets}});
    if (const Diagnosis& unsolved = diagnosis_named("unsolved"); mark.failed() > mark.tally.forfeited)
        page["next_step"] = {{"cause", language(unsolved.cause)}, {"cure", language(unsolved.cure)}};
    if (grade.interval && (*grade.interval)[0] < (*grade.interval)[1])
        page["interval"] = {{"low", language.decimal((*grade.interval)[0], 1)},
                            {"high", language.decimal((*grade.interval)[1], 1)}};
    if (review.histogram.size() > 0) {
        page["review"] = {{"histogram", histogram_rows(review.histogram, list, language)},
                          {"searched", std::min<std::int64_t>(Reviewer::games_searched, mark.tally.scores.games)},
                          {"any_costly", !review.costliest.empty()},
                          {"costly", costly_rows(review.costliest, language)}};
    }
    return rendered("feedback.html", page, language);
}

}  // namespace arbitro::classroom
