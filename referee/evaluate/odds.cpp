#include "referee/evaluate/odds.hpp"

#include <algorithm>

#include "bots/house/names.hpp"
#include "bots/solver/players.hpp"
#include "bots/solver/solitaire.hpp"
#include "bots/solver/workers.hpp"
#include "referee/evaluate/examination.hpp"
#include "referee/seats/interruption.hpp"

namespace arbitro {
namespace {

// The last chance makes up for not starting: the fewer guesses win, and equal numbers tie.
RaceOdds odds_between(const solver::GuessCounts& mine, const solver::GuessCounts& theirs, std::string_view opponent) {
    RaceOdds odds{.opponent = opponent, .opponent_secrets = theirs.secrets()};
    const double pairs = static_cast<double>(mine.secrets()) * theirs.secrets();
    for (int my = 1; my <= mine.worst(); ++my) {
        for (int their = 1; their <= theirs.worst(); ++their) {
            double& outcome = my < their ? odds.win : my == their ? odds.tie : odds.loss;
            outcome += static_cast<double>(mine.histogram()[my]) * theirs.histogram()[their] / pairs;
        }
    }
    return odds;
}

}  // namespace

std::vector<RaceOdds> odds_against_house(const solver::Space& space, const solver::GuessCounts& counts,
                                         std::uint64_t seed, int jobs, const std::function<void(double)>& progress) {
    // A house bot's game takes time in proportion to the number of codes.
    constexpr int most_played_whole = 33'000;
    const int games = space.size() <= most_played_whole ? space.size() : 100'000'000 / space.size();
    const std::vector<Code> secrets = sample_of(space, games, seed + 1);

    std::vector<RaceOdds> odds(house_bot_names.size());
    std::size_t started = 0;
    int ended = 0;
    solver::run_jobs(std::min(jobs, static_cast<int>(odds.size())), [&]() -> solver::Job {
        if (started == odds.size()) return {};
        return [&, index = started++](std::unique_lock<std::mutex>& lock) {
            odds[index] = solver::unlocked(lock, [&] {
                const auto bot = solver::house_bot(space, house_bot_names[index]);
                solver::Solitaire solitaire(space, *bot, seed);
                solver::GuessCounts theirs;
                for (const Code& secret : secrets) {
                    throw_if_stopped();
                    theirs.add(secret, solitaire.guesses_to_find(secret));
                }
                return odds_between(counts, theirs, house_bot_names[index]);
            });
            progress(static_cast<double>(++ended) / static_cast<double>(odds.size()));
        };
    });
    return odds;
}

}  // namespace arbitro
