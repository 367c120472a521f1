#include "brackets/match/match.hpp"

#include <fmt/core.h>

#include "tests/support/property.hpp"

using namespace arbitro;

namespace {

/// A game of one round. 'A' or 'B': that player alone hits. '=': both hit. '-': neither. 'a' or 'b': that player
/// faults. 'x': both do.
GameRecord game_ending(GameSlot slot, char ending) {
    const Code secret = *Code::parse("12345");
    GameRecord game{.slot = slot, .secrets = {secret, secret}, .outcome = Outcome::tie};
    for (const Side side : both_sides) {
        const bool wins = ending == "AB"[slot.player(side)];
        const Code guess = wins || ending == '=' ? secret : *Code::parse("56789");
        game.moves[side].push_back({guess, score(secret, guess)});
        if (wins) game.outcome = side == starter ? Outcome::starter_wins : Outcome::second_wins;
        if (ending == "ab"[slot.player(side)] || ending == 'x') {
            game.faults[side] = Fault{FaultKind::timeout, "late"};
            game.outcome = Outcome::forfeit;
        }
    }
    return game;
}

struct Course {
    std::string slots;  ///< "1.0 1.1 2.0", and "…" if the match is not over.
    MatchResult result;
};

Course course_of(std::string_view endings, const MatchPlan& plan = {}, const Rules& rules = {}) {
    Match match(rules, plan);
    std::string slots;
    for (const char ending : endings) {
        const GameSlot slot = match.next().value();
        slots += fmt::format("{}{}.{}", slots.empty() ? "" : " ", slot.game, slot.replay);
        match.add(game_ending(slot, ending));
    }
    return {slots + (match.next() ? "…" : ""), match.result()};
}

}  // namespace

TEST_CASE("a match is two games, and each player starts one") {
    CHECK(course_of("A").slots == "1.0…");
    const Course course = course_of("AA");
    CHECK(course.slots == "1.0 2.0");
    CHECK(course.result.tallies[0] == Tally{.won = 2, .found = 2, .guesses = 2});
    CHECK(course.result.tallies[1] == Tally{.lost = 2});
    CHECK(GameSlot{1, 0}.player(starter) == 0);
    CHECK(GameSlot{1, 3}.player(starter) == 0);
    CHECK(GameSlot{2, 0}.player(starter) == 1);
    CHECK(GameSlot{2, 0}.player(second) == 0);
}

TEST_CASE("a tie is replayed, up to the limit, only if both hit and the plan says so") {
    CHECK(course_of("==A=B").slots == "1.0 1.1 1.2 2.0 2.1");
    CHECK(course_of("===A", {}, {.max_replays = 2}).slots == "1.0 1.1 1.2 2.0");
    CHECK(course_of("==", {}, {.max_replays = 0}).slots == "1.0 2.0");
    CHECK(course_of("--").slots == "1.0 2.0");
    CHECK(course_of("==", {.replay_ties = false}).slots == "1.0 2.0");
    CHECK(course_of("=--").result.tallies[1] == Tally{.tied = 3, .found = 1, .guesses = 1});
}

TEST_CASE("a disqualification ends the match, and that game counts for nobody") {
    CHECK(course_of("b").slots == "1.0");
    const MatchResult result = course_of("Aa").result;
    CHECK(result.faults[0] == Fault{FaultKind::timeout, "late"});
    CHECK(!result.faults[1]);
    CHECK(result.tallies[0] == Tally{.won = 1, .found = 1, .guesses = 1});
    CHECK(result.tallies[1] == Tally{.lost = 1});
    CHECK(result.games == 2);
    CHECK(course_of("x").result.faults[0].has_value());
    CHECK(course_of("x").result.faults[1].has_value());
}

TEST_CASE("under forfeit_game a fault loses one game") {
    const Course course = course_of("ax", {}, {.on_fault = OnFault::forfeit_game});
    CHECK(course.slots == "1.0 2.0");
    CHECK(!course.result.ended_by_fault());
    CHECK(course.result.tallies[0] == Tally{.lost = 2, .forfeited = 2});
    CHECK(course.result.tallies[1] == Tally{.won = 1, .lost = 1, .forfeited = 1});
}

TEST_CASE("a level match goes on two games at a time, as far as the plan allows") {
    CHECK(course_of("AA", {.extra_pairs = 2}).slots == "1.0 2.0");
    CHECK(course_of("ABA", {.extra_pairs = 2}).slots == "1.0 2.0 3.0…");
    CHECK(course_of("ABA-", {.extra_pairs = 2}).slots == "1.0 2.0 3.0 4.0");
    CHECK(course_of("ABBA--", {.extra_pairs = 2}).slots == "1.0 2.0 3.0 4.0 5.0 6.0");
}

TEST_CASE("a game out of its turn is refused") {
    Match match({}, {});
    CHECK_THROWS(match.add(game_ending({2, 0}, 'A')));
    CHECK(match.result() == MatchResult{});
}

TEST_CASE("a long match has one result, wherever it is cut into ranges") {
    REQUIRE(rc::check([] {
        const Rules rules{.on_fault = OnFault::forfeit_game};
        const int games = *between(2, 40);
        const int cut = *between(1, games - 1);
        const auto endings = *rc::gen::container<std::string>(games, rc::gen::elementOf(std::string("AB=-abx")));

        MatchResult sum = course_of(endings.substr(0, cut), {1, cut, false}, rules).result;
        sum += course_of(endings.substr(cut), {cut + 1, games, false}, rules).result;
        RC_ASSERT(sum == course_of(endings, {1, games, false}, rules).result);
        for (const Tally& tally : sum.tallies) RC_ASSERT(tally.won + tally.lost + tally.tied == games);
        RC_ASSERT(sum.tallies[0].won == std::ranges::count(endings, 'A') + std::ranges::count(endings, 'b'));
    }));
}
