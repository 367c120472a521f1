#include "referee/tools/evaluate/examination.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/thread_pool.hpp"
#include "bots/solver/solitaire.hpp"
#include "referee/seats/make_seat.hpp"
#include "referee/seats/relay.hpp"

namespace arbitro {
namespace {

/// Holds the secret that it is given, and misses on purpose.
class ExaminerSeat : public OwnSeat {
public:
    explicit ExaminerSeat(const solver::Space& space) : space_(space) {}

    void hold(const Code& secret) { secret_ = secret; }
    void avoid(const Code& bots_secret) {
        if (bots_secret != avoided_) miss_ = solver::idle_turn(space_, bots_secret).guess;
        avoided_ = bots_secret;
    }

    Answer<Code> opening() override { return secret_; }
    Answer<std::optional<Code>> guess(bool /*last_chance*/) override { return miss_; }

private:
    Clue clue_for(const Code& guess) override { return score(secret_, guess); }

    const solver::Space& space_;
    Code secret_;
    Code avoided_;
    Code miss_;
};

/// What is kept of a game.
struct Search {
    int guesses = 0;        ///< 0 until it has been played.
    std::size_t clues = 0;  ///< A hash of them, in order.
    std::optional<int> score;
};

/// Hands out the secrets in random order, so that those played at any moment are a fair sample. After a fault it goes
/// through those below it in order, so the lowest secret that draws one is found whatever the number of jobs.
class SecretQueue {
public:
    explicit SecretQueue(const ExaminationPlan& plan)
        : plan_(plan),
          luck_(plan.rules.variant),
          secrets_(sample_of(plan.space, plan.sample.value_or(plan.space.size()), plan.seeds.hash("sample"))),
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
        const int most_seats = entry.program.kind == Program::Kind::console ? 1 : static_cast<int>(secrets_.size());
        ThreadPool pool(context.stop);
        pool.run(std::min(plan_.jobs, most_seats), [&] { play(entry, sandbox, {pool.token(), context.observer}); });
        return true;
    } catch (const Interrupted&) {
        return false;
    }

    Examination result() const {
        Examination result{.times = times_, .breakdown = breakdown_};
        Scores scores;
        Scores plain;
        for (std::size_t index = 0; index < end_; ++index) {
            const Search& search = searches_[index];
            if (search.guesses == 0) continue;
            result.counts.add(secrets_[index], search.guesses);
            result.unsolved += search.guesses > plan_.rules.max_guesses ? 1 : 0;
            plain.add(std::int64_t{1000} * std::min(search.guesses, exam_limit_));
            if (search.score) scores.add(*search.score);
        }
        if (breakdown_) return result;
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
        const std::size_t most_scored = plan_.sample ? secrets_.size() : std::max(100, 10'000'000 / plan_.space.size());
        Launcher launcher(sandbox, context);
        const SeatSettings settings{
            .launcher = launcher, .program = entry.program, .rules = plan_.rules, .name = entry.entrant.name};
        const std::unique_ptr<Seat> bot = make_seat(settings);
        ExaminerSeat examiner(plan_.space);
        const MoveObserver peek = [&](const GameRecord& game) { examiner.avoid(*game.secrets[starter]); };
        for (std::unique_lock lock(mutex_); !order_.empty();) {
            const std::size_t index = order_.back();
            const bool scored = secrets_.size() - order_.size() < most_scored;
            order_.pop_back();
            examiner.hold(secrets_[index]);
            const GameRecord game = unlocked(lock, [&] {
                return relay_game(plan_.rules, {}, {bot.get(), &examiner}, {bot_seed(index), 0}, peek);
            });
            // Whatever stopped the referee may have struck the bot first.
            throw_if_stopped(context.stop);
            if (!game.faults[starter]) {
                searches_[index] = unlocked(lock, [&] { return search_in(game, scored); });
                note_times(game.moves[starter]);
                ++done_;
                if (entry.program.kind == Program::Kind::console) continue;  // A person is typing there.
                context.observer.progress(1 - static_cast<double>(order_.size()) / static_cast<double>(secrets_.size()),
                                          fmt::format("{} of {} secrets", done_, secrets_.size()));
            } else if (index < end_) {
                end_ = index;
                breakdown_ = {*game.faults[starter], secrets_[index], game.transcripts[starter], settings.log->text()};
                std::erase_if(order_, [&](std::size_t other) { return other > index; });
                std::ranges::sort(order_, std::greater());
            }
        }
    }

    std::uint64_t bot_seed(std::size_t index) const {
        if (!plan_.sample) return common_bot_seed(plan_.seeds);
        return plan_.seeds.for_bot("sample", {.game = static_cast<int>(index) + 1}, starter);
    }

    Search search_in(const GameRecord& game, bool scored) const {
        const std::span<const Move> moves = game.moves[starter];
        std::string clues;
        for (const Move& move : moves) clues += move.clue.text();
        Search search{static_cast<int>(moves.size()) + (game.found_code(starter) ? 0 : 1),
                      std::hash<std::string>()(clues)};
        const int counted = std::min(search.guesses, exam_limit_);
        if (scored) search.score = luck_.score(moves.first(std::min<std::size_t>(moves.size(), counted)), counted);
        return search;
    }

    void note_times(const std::vector<Move>& moves) {
        times_.resize(std::max(times_.size(), moves.size()));
        for (std::size_t number = 0; number < moves.size(); ++number)
            times_[number] += {1, moves[number].microseconds, moves[number].microseconds};
    }

    const ExaminationPlan& plan_;
    const int exam_limit_ = default_rules(FormatKind::exam).exam_limit;
    const LuckMeter luck_;
    const std::vector<Code> secrets_;
    std::mutex mutex_;  ///< Guards all below.
    std::vector<Search> searches_;
    std::vector<std::size_t> order_;  ///< Those yet to be handed out, the next last.
    std::size_t end_;
    int done_ = 0;
    std::vector<MoveTimes> times_;
    std::optional<Breakdown> breakdown_;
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
    if (!ended || plan.sample || result.breakdown || entry.program.kind == Program::Kind::console) return result;

    ExaminationPlan other_plan = plan;
    other_plan.sample = other_seeds_tried;
    SecretQueue other(other_plan);
    if (other.run(entry, sandbox, context)) {
        result.depends_on_seed =
            other.result().breakdown || !std::ranges::includes(queue.series_of_clues(), other.series_of_clues());
    }
    return result;
}

std::vector<Code> sample_of(const solver::Space& space, std::int64_t count, std::uint64_t seed) {
    Random random(seed);
    std::vector<Code> sample;
    for (int index = 0; index < space.size(); ++index) {
        if (random.below(space.size() - index) < count - std::ssize(sample))
            sample.push_back(space.codes()[index].code());
    }
    return sample;
}

}  // namespace arbitro
