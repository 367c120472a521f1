#include "protocol/game.hpp"

#include "tests/support/property.hpp"

using namespace arbitro;

namespace {

constexpr Clue hit_clue{.muertos = 5};
constexpr Clue near_miss{.heridos = 1, .muertos = 4};

}  // namespace

TEST_CASE("whoever needs fewer guesses wins, and both always have as many") {
    constexpr int limit = 6;
    for (int first = 1; first <= limit + 1; ++first) {
        for (int last = 1; last <= limit + 1; ++last) {
            INFO("the starter needs " << first << " guesses and the second " << last);
            const std::array needs{first, last};
            const int rounds = std::min({first, last, limit});
            Game game(Variant(), limit);
            for (int round = 1; round <= rounds; ++round) {
                for (const Side side : both_sides) {
                    REQUIRE(!game.settled());
                    REQUIRE(game.round() == round);
                    REQUIRE(game.turn() == side);
                    REQUIRE(game.last_chance() == (side == second && round == first));
                    REQUIRE(game.final_guess() == (side == second && (round == first || round == limit)));
                    game.guess(round == needs[side] ? hit_clue : near_miss);
                }
            }
            REQUIRE(game.settled());
            CHECK(!game.last_chance());
            for (const Side side : both_sides) CHECK(game.hit(side) == (needs[side] == rounds));
            CHECK(game.outcome() == (first == last  ? Outcome::tie
                                     : first < last ? Outcome::starter_wins
                                                    : Outcome::second_wins));
        }
    }
}

TEST_CASE("a second that waives its last chance loses") {
    Game game(Variant(), 100);
    CHECK_THROWS(game.waive_last_chance());
    game.guess(hit_clue);
    game.waive_last_chance();
    CHECK(game.outcome() == Outcome::starter_wins);
}

TEST_CASE("a hit is as long as the variant's codes") {
    Game game(Variant(4, "1-6", true), 100);
    game.guess({.heridos = 4});
    game.guess({.muertos = 4});
    CHECK(game.outcome() == Outcome::second_wins);
}

TEST_CASE("a game has no outcome before its end, and no guess after") {
    Game game(Variant(), 1);
    game.guess(near_miss);
    CHECK_THROWS(game.outcome());
    game.guess(near_miss);
    CHECK_THROWS(game.guess(hit_clue));
    CHECK_THROWS(game.waive_last_chance());
    CHECK(game.outcome() == Outcome::tie);
}
