#include "referee/games/review.hpp"

#include <algorithm>
#include <functional>

namespace arbitro {
namespace {

constexpr std::size_t guesses_weighed = 6;
constexpr std::size_t guesses_shown = 3;
constexpr double least_saving_shown = 0.05;

double in_guesses(std::int64_t cost) {
    return static_cast<double>(cost) / LuckMeter::one_guess;
}

void keep_costliest(std::vector<CostlyGuess>& guesses, std::size_t count) {
    std::ranges::stable_sort(guesses, std::greater(), &CostlyGuess::saving);
    guesses.resize(std::min(guesses.size(), count));
}

}  // namespace

Reviewer::Reviewer(const Rules& rules) : limit_(rules.exam_limit) {
    if (!rules.has_even_odds()) return;
    meter_.emplace(rules);
    adviser_.emplace(space_.emplace(rules.variant));
}

/// So far `saving` is the guess's own cost.
void Reviewer::find_better(CostlyGuess& guess) const {
    std::vector<Move> moves(guess.moves.begin(), guess.moves.end() - 1);
    std::vector<solver::Turn> history;
    history.reserve(moves.size());
    for (const Move& move : moves) history.push_back({move.guess, move.clue});
    guess.better = adviser_->hint(history);
    // A cost does not depend on the clue, so any secret that fits will do.
    moves.push_back({guess.better, score(solver::Fitting(*space_, history)[0], guess.better)});
    guess.saving -= in_guesses(meter_->lucks(moves).back().cost);
}

void Reviewer::add(GamesReview& review, const GameRecord& game, Side side) const {
    const std::vector<Move>& moves = game.moves[side];
    review.histogram.add(game.guesses_counted(side, limit_));
    if (!meter_ || moves.empty() || game.slot.game > games_searched) return;
    const std::vector<GuessLuck> lucks = meter_->lucks(moves);
    const auto worst = std::ranges::max_element(lucks, {}, &GuessLuck::cost);
    review.costliest.push_back({.game = game.slot.game,
                                .moves = {moves.begin(), moves.begin() + (worst - lucks.begin()) + 1},
                                .codes = worst->codes_before,
                                .saving = in_guesses(worst->cost)});
}

void Reviewer::finish(GamesReview& review) const {
    keep_costliest(review.costliest, guesses_weighed);
    for (CostlyGuess& guess : review.costliest) find_better(guess);
    std::erase_if(review.costliest, [](const CostlyGuess& guess) { return guess.saving < least_saving_shown; });
    keep_costliest(review.costliest, guesses_shown);
}

}  // namespace arbitro
