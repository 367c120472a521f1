#include "referee/tools/evaluate/examination.hpp"

#include <fmt/core.h>

#include <algorithm>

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

/// Hands out the secrets in order, so that the first to draw a fault is the same whatever the number of jobs.
class SecretQueue {
public:
    explicit SecretQueue(const ExaminationPlan& plan)
        : plan_(plan), guesses_(plan.secrets.size()), end_(guesses_.size()) {}

    /// Plays games until none is left. Any number of threads may.
    void play(const Entry& entry, const std::shared_ptr<const Sandbox>& sandbox, const Context& context) {
        Launcher launcher(sandbox, context);
        const SeatSettings settings{
            .launcher = launcher, .program = entry.program, .rules = plan_.rules, .name = entry.entrant.name};
        const std::unique_ptr<Seat> bot = make_seat(settings);
        ExaminerSeat examiner(plan_.space);
        const MoveObserver peek = [&](const GameRecord& game) { examiner.avoid(*game.secrets[starter]); };
        for (std::unique_lock lock(mutex_); next_ < end_;) {
            const std::size_t index = next_++;
            examiner.hold(plan_.secrets[index]);
            const GameRecord game = unlocked(lock, [&] {
                return relay_game(plan_.rules, {}, {bot.get(), &examiner}, {plan_.bot_seed, 0}, peek);
            });
            // Whatever stopped the referee may have struck the bot first.
            throw_if_stopped(context.stop);
            if (!game.faults[starter]) {
                note(index, game);
                if (entry.program.kind == Program::Kind::console) continue;  // A person is typing there.
                context.observer.progress(done_ / static_cast<double>(guesses_.size()),
                                          fmt::format("{} of {} secrets", done_, guesses_.size()));
            } else if (index < end_) {
                end_ = index;
                result_.breakdown = {*game.faults[starter], plan_.secrets[index], game.transcripts[starter],
                                     settings.log->text()};
            }
        }
    }

    Examination result() && {
        for (std::size_t index = 0; index < end_; ++index) {
            result_.counts.add(plan_.secrets[index], guesses_[index]);
            result_.unsolved += guesses_[index] > plan_.rules.max_guesses ? 1 : 0;
        }
        return std::move(result_);
    }

private:
    void note(std::size_t index, const GameRecord& game) {
        const std::vector<Move>& moves = game.moves[starter];
        guesses_[index] = static_cast<int>(moves.size()) + (game.found_code(starter) ? 0 : 1);
        result_.times.resize(std::max(result_.times.size(), moves.size()));
        for (std::size_t number = 0; number < moves.size(); ++number) {
            result_.times[number] += {1, moves[number].microseconds, moves[number].microseconds};
        }
        ++done_;
    }

    const ExaminationPlan& plan_;
    std::mutex mutex_;  ///< Guards all below.
    std::vector<int> guesses_;
    std::size_t next_ = 0;
    std::size_t end_;
    int done_ = 0;
    Examination result_;
};

}  // namespace

MoveTimes& MoveTimes::operator+=(const MoveTimes& more) {
    moves += more.moves;
    total_microseconds += more.total_microseconds;
    slowest_microseconds = std::max(slowest_microseconds, more.slowest_microseconds);
    return *this;
}

Examination examine(const Entry& entry, const std::shared_ptr<const Sandbox>& sandbox, const ExaminationPlan& plan,
                    const Context& context) {
    SecretQueue queue(plan);
    const int most_seats = entry.program.kind == Program::Kind::console ? 1 : static_cast<int>(plan.secrets.size());
    ThreadPool pool(context.stop);
    pool.run(std::min(plan.jobs, most_seats), [&] { queue.play(entry, sandbox, {pool.token(), context.observer}); });
    return std::move(queue).result();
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
