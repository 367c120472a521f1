#include "results/ratings.hpp"

#include <fmt/core.h>

#include <cmath>

#include "protocol/random.hpp"
#include "tests/support/testing.hpp"

using namespace arbitro;

namespace {

struct SimulatedLeague {
    int players;
    int games;
    double spread;  ///< In Elo, from the weakest to the strongest.
    double ties;    ///< Their share between equals.
    bool gauntlet = false;

    double elo(int player) const { return spread * (static_cast<double>(player) / (players - 1) - 0.5); }

    std::vector<Encounter> play(Random& random) const {
        std::vector<Encounter> encounters;
        for (int a = 0; a < (gauntlet ? 1 : players); ++a) {
            for (int b = a + 1; b < players; ++b) {
                const double score = 1 / (1 + std::pow(10, (elo(b) - elo(a)) / 400));
                const double tie = 4 * ties * score * (1 - score);
                Encounter& encounter = encounters.emplace_back(Encounter{{a, b}});
                for (int game = 0; game < games; ++game) {
                    const double luck = random.below(1'000'000) / 1e6;
                    ++(luck < tie ? encounter.ties : encounter.wins[luck < score + tie / 2 ? 0 : 1]);
                }
            }
        }
        return encounters;
    }
};

}  // namespace

TEST_CASE("95% intervals hold the true rating about 95 times in 100") {
    Random random(1984);
    for (const SimulatedLeague league : {SimulatedLeague{2, 20, 60, 0.3},
                                         {2, 200, 150, 0},
                                         {8, 20, 300, 0.3},
                                         {8, 20, 300, 0},
                                         {30, 2, 400, 0.3},
                                         {12, 20, 900, 0.3},
                                         {10, 50, 200, 0.3, true},
                                         {210, 2, 400, 0.3}}) {
        int held = 0;
        int tried = 0;
        while (tried < 4000) {
            const std::vector<Rating> ratings = fit_ratings(league.players, league.play(random));
            for (int player = 0; player < league.players; ++player, ++tried) {
                if (ratings[player].low <= league.elo(player) && league.elo(player) <= ratings[player].high) ++held;
            }
        }
        const double coverage = static_cast<double>(held) / tried;
        INFO(fmt::format("{} players, {} games a pair: {:.3f}", league.players, league.games, coverage));
        CHECK(std::abs(coverage - 0.95) < 0.02);
    }
}

TEST_CASE("odds of ten to one are 400 Elo, and a tie is half a win") {
    const std::vector<Rating> plain = fit_ratings(2, std::array{Encounter{{0, 1}, {100'000, 10'000}, 0}});
    const std::vector<Rating> tied = fit_ratings(2, std::array{Encounter{{0, 1}, {95'000, 5'000}, 10'000}});
    CHECK(std::abs(plain[0].elo - 200) < 0.01);
    CHECK(std::abs(plain[1].elo + 200) < 0.01);
    CHECK(std::abs(tied[0].elo - plain[0].elo) < 1e-6);
    CHECK(tied[0].high < plain[0].high);
}

TEST_CASE("winning, losing or tying everything gives a finite rating, and some doubt") {
    for (const std::int64_t games : {1, 20, 1'000'000}) {
        const std::vector<Rating> swept = fit_ratings(
            3, std::array{Encounter{{0, 1}, {games, 0}}, Encounter{{0, 2}, {games, 0}}, Encounter{{1, 2}, {games, 0}}});
        CHECK(swept[0].elo > 50);
        CHECK(swept[0].high < 10'000);
        CHECK(swept[0].high - swept[0].low > 300);
        CHECK(std::abs(swept[1].elo) < 0.01);
        const Rating level = fit_ratings(2, std::array{Encounter{{0, 1}, {0, 0}, games}})[0];
        CHECK(level.low < 0);
        CHECK(level.high > 0);
    }
}

TEST_CASE("a gauntlet of 100,000 is rated") {
    Random random(1);
    const std::vector<Rating> ratings = fit_ratings(100'000, SimulatedLeague{100'000, 4, 200, 0.3, true}.play(random));
    CHECK(ratings[0].elo < -80);
    CHECK(ratings[0].elo > -140);
}
