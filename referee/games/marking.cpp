#include "referee/games/marking.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>

#include "base/thread_pool.hpp"
#include "bots/solver/book.hpp"
#include "bots/solver/large/estimated_luck.hpp"
#include "bots/solver/large/in_order.hpp"
#include "bots/solver/large/searcher.hpp"
#include "bots/solver/partition.hpp"
#include "bots/solver/players.hpp"
#include "bots/solver/tree.hpp"
#include "brackets/seeds.hpp"
#include "referee/process/cores.hpp"

namespace arbitro {
namespace {

/// Up to this many codes, an anchor is counted over them all.
constexpr int most_counted = 20'000;
/// consistent plays another way in each game, so it meets each secret many times.
constexpr int games_of_consistent = 2'000'000;

using BotMaker = std::function<std::unique_ptr<sdk::Bot>()>;

/// The bot plays an exam's games in this process, with the draws that it would make in its own.
Yardstick yardstick_in_play(const BotMaker& make, const Rules& rules, const Seeds& seeds, int games,
                            const Context& context) {
    std::mutex mutex;
    Yardstick yardstick;
    Scores scores;
    std::atomic<int> begun = 0;
    ThreadPool pool(context.stop);
    pool.run(rules.variant.is_small() ? 1 : static_cast<int>(usable_cores().size()), [&] {
        const std::unique_ptr<sdk::Bot> bot = make();
        for (GameSlot slot; (slot.game = ++begun) <= games;) {
            throw_if_stopped(pool.token());
            const Code secret = examiners_secret(rules, seeds.for_bot(exam_match, slot, slot.side_of(1)));
            Random random(seeds.for_bot(exam_match, slot, slot.side_of(0)));
            bot->begin_game(random);
            sdk::Position position{.secret = bot->choose_secret(rules.variant, random)};
            std::vector<Move> moves;
            while (std::ssize(moves) < rules.exam_limit && (moves.empty() || moves.back().guess != secret)) {
                const Code guess = bot->choose_guess(position, random);
                moves.push_back({guess, score(secret, guess)});
                position.mine.push_back({guess, moves.back().clue});
            }
            const auto guesses = static_cast<int>(moves.size());
            const std::int64_t thousandths =
                rules.has_even_odds() ? LuckMeter(rules).score(moves, guesses)
                : rules.secrets
                    ? std::int64_t{1000} * guesses
                    : std::llround(1000 * (guesses - solver::estimated_luck(rules.variant, position.mine, random)));
            const std::scoped_lock lock(mutex);
            yardstick.histogram.add(guesses);
            scores.add(thousandths);
            context.observer.progress(static_cast<double>(scores.games) / games, "the house bots set the scale");
        }
    });
    yardstick.score = scores.mean().value();
    return yardstick;
}

/// As many as a few seconds allow on a small board, and under a minute of one core on a large one.
int games_for_an_anchor(const Rules& rules) {
    const Variant& variant = rules.variant;
    if (variant.is_small()) return variant.size() <= most_counted ? 3000 : 300;
    return (rules.secrets ? 240 : 120) / solver::effort_on(variant);
}

void count_consistent(solver::Words secrets, int hit, int guesses, Random& random, Histogram& counts) {
    counts.add(guesses);
    if (secrets.size() == 2) counts.add(guesses + 1);
    if (secrets.size() <= 2) return;
    const solver::Partition partition(secrets, secrets[random.below(static_cast<int>(secrets.size()))]);
    for (int clue = 0; clue < hit; ++clue) {
        if (partition.sizes()[clue] > 0) count_consistent(partition[clue], hit, guesses + 1, random, counts);
    }
}

Yardstick yardstick_of(Histogram counts) {
    return {std::round(counts.mean() * 10'000) / 10'000, std::move(counts)};
}

/// Wilson's, at 95%.
std::array<double, 2> interval_of_share(double share, double games) {
    constexpr double z2 = 1.96 * 1.96;
    const double spread = std::sqrt(z2 * (share * (1 - share) * games + z2 / 4));
    return {(share * games + z2 / 2 - spread) / (games + z2), (share * games + z2 / 2 + spread) / (games + z2)};
}

}  // namespace

void measure_house_bots(Marking& marking, const Rules& rules, const Context& context) {
    marking.in_order = solver::mean_guesses_in_order(rules.variant, [&, secrets = Random(0)]() mutable {
        throw_if_stopped(context.stop);
        return examiners_secret(rules, secrets.next());
    });
    if (!rules.has_even_odds() || rules.variant.size() > most_counted) {
        const Rules unlimited{.variant = rules.variant, .exam_limit = max_exam_limit, .secrets = rules.secrets};
        for (const auto& [name, yardstick] : {std::pair{"consistent", &marking.consistent}, {"deep", &marking.best}})
            *yardstick = yardstick_in_play([&, bot = name] { return solver::house_bot(rules.variant, bot); }, unlimited,
                                           Seeds("anchors"), games_for_an_anchor(rules), context);
        return;
    }
    const solver::Space space(rules.variant);
    Histogram counts;
    Random random(0);
    for (int round = 0; round < std::min(games_of_consistent / space.size(), 1000); ++round)
        count_consistent(space.codes().words(), space.hit(), 1, random, counts);
    marking.consistent = yardstick_of(std::move(counts));
    marking.best = yardstick_of(
        solver::build_tree(solver::strategy_named(space, "deep"), space.codes().words()).counts().histogram());
}

Scale::Scale(const Rules& rules, Marking measured, const Grading& grading)
    : marking(std::move(measured)),
      top(grading.top.value_or(marking.top)),
      pass(grading.pass.value_or(top / 2)),
      late_penalty(grading.late_penalty),
      in_two_parts(rules.version >= 3) {
    if (top == 0) throw InputError("--top must be above 0");
    if (pass > top) throw InputError(fmt::format("--pass {} is above the top mark, which is {}", pass, top));
    if (grading.pass && !marking.scale.empty())
        throw InputError("--pass means nothing beside the scale that this exam has under [marks]");
    const double filter = marking.consistent.score;
    const double limit = rules.exam_limit;
    const double passing = std::round(std::max(10'500 * filter, 10'300 * marking.in_order)) / 10'000;
    points = {{marking.best.score, top}, {filter, pass}, {limit, 0}};
    if (in_two_parts)
        points = {{std::min(marking.best.score, filter - 0.01), top},
                  {filter, pass + (top - pass) / 5},
                  {passing, pass},
                  {std::max(limit, passing + 1), 0}};
    if (marking.scale.empty()) return;
    points.clear();
    for (const auto& [score, mark] : marking.scale) points.push_back({score, scaled(mark)});
}

Scale Scale::of(const Setup& exam, const Grading& grading, const Context& context) {
    Marking marking = exam.marking;
    if (exam.rules.version >= 3) return {exam.rules, marking, grading};
    const solver::Space space(exam.rules.variant);
    const auto sit = [&](const BotMaker& make) {
        return yardstick_in_play(make, exam.rules, Seeds(exam.seed), exam.options.exam_games, context);
    };
    const std::optional<solver::Book> book = solver::Book::stored("deep", space.variant());
    marking.consistent = sit([&] { return solver::house_bot(space, "consistent"); });
    marking.best = sit([&] {
        return solver::bot_for(
            space, book ? solver::strategy_in(*book) : solver::one_step_strategy(space, solver::Measure::guesses_left));
    });
    return {exam.rules, marking, grading};
}

double Scale::quality_for(double score) const {
    if (score >= points.back()[0]) return points.back()[1];
    const auto worse = std::ranges::find_if(points, [&](const auto& point) { return score <= point[0]; });
    if (worse == points.begin()) return points[0][1];
    const auto [from, least] = *worse;
    const auto [to, most] = worse[-1];
    return least + (most - least) * (from - score) / (from - to);
}

// The two parts err independently, so what each could take from the mark, or add to it, sums in squares.
Grade Scale::grade(const Tally& tally, double points_added) const {
    const auto finished = [&](double mark) {
        return std::round(100 * std::clamp(mark + points_added, 0.0, top)) / 100;
    };
    const Scores& scores = in_two_parts ? tally.solved : tally.scores;
    if (scores.games == 0 || (!in_two_parts && tally.forfeited >= scores.games)) return {.mark = finished(0)};
    const auto games = static_cast<double>(tally.scores.games);
    const double failed = 1 - static_cast<double>(scores.games) / games;
    const auto left_by = [&](double share) {
        return in_two_parts ? std::max(0.0, 1 - marking.fault_weight * share) : 1;
    };
    const double quality = quality_for(*scores.mean());
    const double mark = quality * left_by(failed);
    Grade grade{quality, left_by(failed), finished(mark)};
    if (const auto ends = scores.interval()) {
        const std::array shares = interval_of_share(failed, games);
        const auto reach = [&](int end) {
            return std::hypot(grade.reliability * (quality_for((*ends)[end]) - quality),
                              quality * (left_by(shares[end]) - grade.reliability));
        };
        grade.interval = {finished(std::max(0.0, mark - reach(1))), finished(mark + reach(0))};
    }
    return grade;
}

}  // namespace arbitro
