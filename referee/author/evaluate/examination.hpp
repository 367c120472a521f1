#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bots/solver/tree.hpp"
#include "brackets/match/luck.hpp"
#include "brackets/match/match.hpp"
#include "brackets/match/rules.hpp"
#include "brackets/seeds.hpp"
#include "referee/entries/entry.hpp"
#include "referee/games/fault_report.hpp"
#include "referee/process/sandbox/sandbox.hpp"

namespace arbitro {

/// The times of all the first guesses, or all the second ones…
struct MoveTimes {
    std::int64_t moves = 0;
    std::int64_t total_microseconds = 0;
    std::int64_t slowest_microseconds = 0;

    MoveTimes& operator+=(const MoveTimes& more);
};

struct Examination {
    /// Of the secrets below the lowest that drew a fault. One that was never found counts as max_guesses + 1.
    solver::GuessCounts counts;
    int unsolved = 0;
    /// Under an exam's rules, where a fault costs one game.
    std::optional<Tally> tally;
    /// As in an exam. Under other rules, none after a fault.
    std::optional<double> score;
    /// None if no game was left to chance: every secret was played, with one seed.
    std::optional<std::array<double, 2>> score_interval;
    /// Whether other seeds give another strategy. Known only once every secret has been played with one.
    std::optional<bool> depends_on_seed;
    /// It was asked to stop. The secrets that it had played are a random sample.
    bool interrupted = false;
    std::vector<MoveTimes> times;
    std::optional<FaultReport> fault;
};

struct ExaminationPlan {
    const solver::Space* space;  ///< Needed only without a sample.
    const Rules& rules;
    const Seeds& seeds;
    /// So many secrets, each with a bot seed of its own. Otherwise all of them, with common_bot_seed().
    std::optional<int> sample;
    int jobs = 1;
    bool as_exam = sample.has_value();
};

std::uint64_t common_bot_seed(const Seeds& seeds);

/// One game for each secret. A sample is played as an exam is. Over all secrets the bot starts, and the examiner plays
/// solver::idle_turn, so that one seed gives one strategy; a short exam follows. A stop ends it early, and does not
/// throw.
Examination examine(const Entry& entry, const std::shared_ptr<const Sandbox>& sandbox, const ExaminationPlan& plan,
                    const Context& context);

/// `count` different codes, in ascending order: all of them if there are no more. Those of a list may come again.
std::vector<Code> sample_of(const Rules& rules, std::int64_t count, std::uint64_t seed);

}  // namespace arbitro
