#include "referee/author/evaluate/odds.hpp"

#include "base/thread_pool.hpp"
#include "bots/house/names.hpp"
#include "bots/solver/players.hpp"
#include "bots/solver/solitaire.hpp"
#include "referee/author/evaluate/examination.hpp"

namespace arbitro {
namespace {

// The last chance makes up for not starting: the fewer guesses win, and equal numbers tie.
RaceOdds odds_between(const solver::GuessCounts& mine, const solver::GuessCounts& theirs, std::string_view opponent) {
    RaceOdds odds{.opponent = opponent, .opponent_secrets = theirs.secrets()};
    const double pairs = static_cast<double>(mine.secrets()) * theirs.secrets();
    for (int my = 1; my <= mine.worst(); ++my) {
        for (int their = 1; their <= theirs.worst(); ++their) {
            double& outcome = my < their ? odds.win : my == their ? odds.tie : odds.loss;
            outcome += static_cast<double>(mine.histogram()[my] * theirs.histogram()[their]) / pairs;
        }
    }
    return odds;
}

}  // namespace

std::vector<RaceOdds> odds_against_house(const solver::Space& space, const solver::GuessCounts& counts,
                                         std::uint64_t seed, int jobs, const Context& context) {
    // A house bot's game takes time in proportion to the number of codes.
    constexpr int most_played_whole = 33'000;
    const int games = space.size() <= most_played_whole ? space.size() : 100'000'000 / space.size();
    const std::vector<Code> secrets = sample_of({.variant = space.variant()}, games, seed + 1);

    std::vector<RaceOdds> odds(house_bot_names.size());
    std::atomic<int> ended = 0;
    for_each_index(odds.size(), jobs, context.stop, [&](std::size_t index, const std::stop_token& stop) {
        const auto bot = solver::house_bot(space, house_bot_names[index]);
        solver::Solitaire solitaire(space, *bot, seed);
        solver::GuessCounts theirs;
        for (const Code& secret : secrets) {
            throw_if_stopped(stop);
            theirs.add(secret, solitaire.guesses_to_find(secret));
            context.observer.progress(++ended / static_cast<double>(odds.size() * secrets.size()),
                                      "the house bots' games, for the odds");
        }
        odds[index] = odds_between(counts, theirs, house_bot_names[index]);
    });
    return odds;
}

}  // namespace arbitro
