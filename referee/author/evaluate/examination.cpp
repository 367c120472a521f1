#include "referee/author/evaluate/examination.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "base/thread_pool.hpp"
#include "bots/solver/solitaire.hpp"
#include "referee/games/sitting.hpp"

namespace arbitro {
namespace {

/// What is kept of a game.
struct Search {
    int guesses = 0;        ///< 0 until it has been played.
    std::size_t clues = 0;  ///< A hash of them, in order.
};

/// Hands out the secrets in random order, so that those played at any moment are a fair sample. After a fault it goes
/// through those below it in order, so the lowest secret that draws one is found whatever the number of jobs.
class SecretQueue {
public:
    explicit SecretQueue(const ExaminationPlan& plan)
        : plan_(plan),
          secrets_(sample_of(plan.rules, plan.sample ? *plan.sample : plan.space->size(), plan.seeds.hash("sample"))),
          searches_(secrets_.size()),
          order_(secrets_.size()),
          end_(secrets_.size()) {
        std::iota(order_.rbegin(), order_.rend(), 0);
        // The lowest goes first, so a bot that always hangs is waited for once.
        std::span others = std::span(order_).first(order_.size() - 1);
        Random(plan.seeds.hash("order")).shuffle(others);
    }

    /// False if it was stopped.
    bool run(const Entry& entry, const std::shared_ptr<const Sandbox>& sandbox, const Context& context) try {
        const bool sits_alone = entry.program.kind == Program::Kind::console || may_learn(plan_.rules, entry.program);
        const int most_seats = sits_alone ? 1 : static_cast<int>(secrets_.size());
        ThreadPool pool(context.stop);
        pool.run(std::min(plan_.jobs, most_seats), [&] { play(entry, sandbox, {pool.token(), context.observer}); });
        return true;
    } catch (const Interrupted&) {
        return false;
    }

    Examination result() const {
        Examination result{.times = times_, .fault = fault_};
        Scores plain;
        for (std::size_t index = 0; index < end_; ++index) {
            const Search& search = searches_[index];
            if (search.guesses == 0) continue;
            result.counts.add(secrets_[index], search.guesses);
            result.unsolved += search.guesses > plan_.rules.max_guesses ? 1 : 0;
            plain.add(std::int64_t{1000} * std::min(search.guesses, exam_limit_));
        }
        if (plan_.rules.is_exam()) result.tally = tally_;
        if (fault_ && !result.tally) return result;
        const Scores& scores = tally_.scores;
        // Over every secret, one strategy's lucks add up to nothing.
        const bool exact = !plan_.sample && plain.games == std::ssize(secrets_);
        result.score = (exact ? plain : scores).mean();
        if (!exact) result.score_interval = scores.interval();
        return result;
    }

    /// In order. Strategies that differ only in how digits and places are named draw the same series of clues.
    std::vector<std::size_t> series_of_clues() const {
        std::vector<std::size_t> all(searches_.size());
        std::ranges::transform(searches_, all.begin(), &Search::clues);
        std::ranges::sort(all);
        all.erase(std::unique(all.begin(), all.end()), all.end());
        return all;
    }

private:
    /// Plays games until none is left. Any number of threads may.
    void play(const Entry& entry, const std::shared_ptr<const Sandbox>& sandbox, const Context& context) {
        // Measuring a game's luck takes a look at every code, and a run over them all needs it only if it is stopped.
        const std::size_t most_scored =
            plan_.sample ? secrets_.size() : std::max(100, 10'000'000 / plan_.space->size());
        Launcher launcher(sandbox, context);
        Sitting sitting(plan_.rules, plan_.seeds, "sample",
                        {{launcher, entry.program, plan_.rules, entry.entrant.name}});
        if (!plan_.as_exam) {
            sitting.examiner().repeat([this, avoided = Code(), miss = Code()](const Code& secret) mutable {
                return std::exchange(avoided, secret) == secret ? miss
                                                                : miss = solver::idle_turn(*plan_.space, secret).guess;
            });
        }
        for (std::unique_lock lock(mutex_); !order_.empty();) {
            const std::size_t index = order_.back();
            const bool scored = secrets_.size() - order_.size() < most_scored;
            order_.pop_back();
            sitting.examiner().hold(secrets_[index]);
            const GameSlot slot{.game = plan_.as_exam ? static_cast<int>(index) + 1 : 1};
            const Side side = slot.side_of(0);
            const GameRecord game = unlocked(lock, [&] { return sitting.play(slot, seeds_for(index, side)); });
            if (!game.faults[side] || plan_.rules.is_exam()) {
                if (scored) {
                    const Tally more = unlocked(lock, [&] { return exam_tally(exam_rules_, game); });
                    tally_ += more;
                }
                if (end_of_exam(plan_.rules, tally_) != ExamEnd::none) order_.clear();
                if (game.faults[side] && (!fault_ || game.slot.game < fault_->game)) fault_ = sitting.report(0, game);
                if (game.faults[side]) continue;
                searches_[index] = search_in(game, side);
                note_times(game.moves[side]);
                ++done_;
                if (entry.program.kind == Program::Kind::console) continue;  // A person is typing there.
                context.observer.progress(1 - static_cast<double>(order_.size()) / static_cast<double>(secrets_.size()),
                                          fmt::format("{} of {} secrets", done_, secrets_.size()));
            } else if (index < end_) {
                end_ = index;
                fault_ = sitting.report(0, game);
                std::erase_if(order_, [&](std::size_t other) { return other > index; });
                std::ranges::sort(order_, std::greater());
            }
        }
    }

    std::array<std::uint64_t, 2> seeds_for(std::size_t index, Side side) const {
        if (!plan_.sample) return {common_bot_seed(plan_.seeds), 0};
        std::array<std::uint64_t, 2> seeds{};
        for (const Side whose : both_sides)
            seeds[whose] =
                plan_.seeds.for_bot("sample", {.game = static_cast<int>(index) + 1}, whose == side ? starter : second);
        return seeds;
    }

    Search search_in(const GameRecord& game, Side side) const {
        const std::span<const Move> moves = game.moves[side];
        std::string clues;
        for (const Move& move : moves) clues += move.clue.text();
        return {game.guesses_counted(side, plan_.rules.max_guesses + 1), std::hash<std::string>()(clues)};
    }

    void note_times(const std::vector<Move>& moves) {
        times_.resize(std::max(times_.size(), moves.size()));
        for (std::size_t number = 0; number < moves.size(); ++number)
            times_[number] += {1, moves[number].microseconds, moves[number].microseconds};
    }

    const ExaminationPlan& plan_;
    const int exam_limit_ = default_rules(FormatKind::exam).exam_limit;
    const Rules exam_rules_ =
        plan_.rules.is_exam() ? plan_.rules : Rules{.variant = plan_.rules.variant, .exam_limit = exam_limit_};
    const std::vector<Code> secrets_;
    std::mutex mutex_;  ///< Guards all below.
    std::vector<Search> searches_;
    std::vector<std::size_t> order_;  ///< Those yet to be handed out, the next last.
    std::size_t end_;
    int done_ = 0;
    Tally tally_;
    std::vector<MoveTimes> times_;
    std::optional<FaultReport> fault_;
};

}  // namespace

MoveTimes& MoveTimes::operator+=(const MoveTimes& more) {
    moves += more.moves;
    total_microseconds += more.total_microseconds;
    slowest_microseconds = std::max(slowest_microseconds, more.slowest_microseconds);
    return *this;
}

std::uint64_t common_bot_seed(const Seeds& seeds) {
    return seeds.for_bot("evaluate", {}, starter);
}

Examination examine(const Entry& entry, const std::shared_ptr<const Sandbox>& sandbox, const ExaminationPlan& plan,
                    const Context& context) {
    constexpr int other_seeds_tried = 100;
    SecretQueue queue(plan);
    const bool ended = queue.run(entry, sandbox, context);
    Examination result = queue.result();
    result.interrupted = !ended;
    if (!ended || plan.sample || result.fault || entry.program.kind == Program::Kind::console) return result;

    ExaminationPlan other_plan = plan;
    other_plan.sample = other_seeds_tried;
    SecretQueue other(other_plan);
    if (!other.run(entry, sandbox, context)) return result;
    result.depends_on_seed =
        other.result().fault || !std::ranges::includes(queue.series_of_clues(), other.series_of_clues());

    other_plan.as_exam = true;
    SecretQueue exam(other_plan);
    if (exam.run(entry, sandbox, context)) result.fault = exam.result().fault;
    if (result.fault) result.score.reset();
    return result;
}

std::vector<Code> sample_of(const Rules& rules, std::int64_t count, std::uint64_t seed) {
    constexpr std::int64_t most = 1'000'000;
    const Variant& variant = rules.variant;
    Random random(seed);
    std::vector<Code> sample;
    if (!rules.secrets && variant.size() <= most) {
        for (int index = 0, size = static_cast<int>(variant.size()); index < size; ++index) {
            if (random.below(size - index) < count - std::ssize(sample)) sample.push_back(variant.code_at(index));
        }
        return sample;
    }
    if (count > most) throw InputError(fmt::format("on this board the limit of --sample is {}", most));
    std::multiset<Code> drawn;
    while (std::ssize(drawn) < count) {
        const Code code = examiners_secret(rules, random.next());
        if (rules.secrets || !drawn.contains(code)) drawn.insert(code);
    }
    return {drawn.begin(), drawn.end()};
}

}  // namespace arbitro
