#include "bots/solver/players.hpp"

#include <set>

#include "bots/house/names.hpp"
#include "bots/solver/race_book.hpp"
#include "bots/solver/solitaire.hpp"
#include "tests/solver/positions.hpp"

namespace {

GuessCounts played_counts(const Space& space, sdk::Bot& bot, std::uint64_t seed) {
    Solitaire solitaire(space, bot, seed);
    GuessCounts counts;
    for (const Word& secret : space.codes().words())
        counts.add(secret.code(), solitaire.guesses_to_find(secret.code()));
    return counts;
}

}  // namespace

TEST_CASE("each house bot plays its strategy, whatever its seed and the variant") {
    REQUIRE(rc::check([] {
        const Space space(some_variant(250));
        const std::uint64_t seed = *between(0, 1 << 30);
        for (const std::string_view name : house_bot_names) {
            const Tree tree = build_tree(strategy_named(space, name, seed), space.codes().words());
            RC_ASSERT(played_counts(space, *house_bot(space, name), seed).histogram() == tree.counts().histogram());
        }
    }));
}

TEST_CASE("the books of the contest game have their documented totals") {
    const Space space{Variant()};
    CHECK(whole_tree(space, "deep").counts().total() == 81'848);
    CHECK(played_counts(space, *house_bot(space, "racer"), 7).histogram() ==
          whole_tree(space, "racer").counts().histogram());
}

TEST_CASE("openings are random, and no secret is hard twice") {
    const Space space{Variant()};
    for (const std::string_view name : house_bot_names) {
        const auto bot = house_bot(space, name);
        std::set<Code> openings;
        std::set<int> guess_counts;
        for (std::uint64_t seed = 0; seed < 30; ++seed) {
            Random random(seed);
            bot->begin_game(random);
            openings.insert(bot->choose_guess({}, random));
            guess_counts.insert(Solitaire(space, *bot, seed).guesses_to_find(space.variant().code_at(9999)));
        }
        CHECK(openings.size() >= 28);
        CHECK(guess_counts.size() >= 2);
    }
}

TEST_CASE("whatever the clues, a house bot soon hits or says that they contradict each other") {
    const Space contest{Variant()};
    const Space other(Variant(4, "1-6", true));
    for (const Space* space : {&contest, &other}) {
        for (const std::string_view name : house_bot_names) {
            const auto bot = house_bot(*space, name);
            Random random(1);
            for (int game = 0; game < 30; ++game) {
                bot->begin_game(random);
                sdk::Position position;
                const std::string error = error_from([&] {
                    while (position.mine.size() < 12) {
                        const Code guess = bot->choose_guess(position, random);
                        position.mine.push_back({guess, {.heridos = random.below(4), .muertos = random.below(3)}});
                    }
                });
                CHECK(mentions(error, "contradict"));
            }
        }
    }
}

TEST_CASE("the racer has a move in every situation, and one that may hit on its last chance") {
    for (const Variant& variant : {Variant(), Variant(4, "1-6", true)}) {
        const Space space(variant);
        const Racer racer(space);
        Random random(3);
        int positions_with_a_choice = 0;
        for (int game = 0; game < 300; ++game) {
            const Code secret = variant.draw(random);
            for (std::vector<Turn> history; history.empty() || history.back().guess != secret;) {
                REQUIRE(history.size() < 10);
                const std::vector<Word> left = Fitting(space, history).words();
                const RaceMove move = racer.move(left, history);
                const Word last_chance = Word::of(move.guesses.at(move.choice[situation_of(second, stage_of(0))]));
                REQUIRE(std::binary_search(left.begin(), left.end(), last_chance));
                positions_with_a_choice += move.guesses.size() > 1 ? 1 : 0;
                const Code& guess = move.guesses.at(move.choice[random.below(situation_count)]);
                history.push_back({guess, score(secret, guess)});
            }
        }
        CHECK(positions_with_a_choice > 100);
    }
}

TEST_CASE("a race is worth what can be worked out on paper") {
    const Space space{Variant()};
    Pace pace;
    pace.chance[1][0] = Pace::certain;
    pace.chance[2][0] = pace.chance[2][1] = Pace::certain / 2;
    CHECK(Pace::parse(pace.text()).chance == pace.chance);
    const Words two = space.codes().words().first(2);
    const BySituation worth = RaceSearch(space, pace).appraise(two, Symmetry::none(), two[0], 1).worth;
    CHECK(worth[situation_of(starter, 2)] == 0);                 // An even race.
    CHECK(worth[situation_of(starter, 1)] == -RaceSearch::win);  // A tie or a loss.
    CHECK(worth[situation_of(second, 0)] == -RaceSearch::win);
    CHECK(worth[situation_of(second, 1)] == RaceSearch::win);  // A win or a tie.
}

TEST_CASE("a racer's book can be made for any small variant, and finds every secret") {
    const Space space(Variant(3, "1-7", false));
    const Tree opponent = whole_tree(space, "deep");
    const std::string text = race_book_text(space, opponent, 8, 1);
    CHECK(race_book_text(space, opponent, 8, 3) == text);
    const Racer racer(space, Book(text));
    for (int situation = 0; situation < situation_count; ++situation) {
        const auto choose = [&](Words secrets, History history) {
            const RaceMove move = racer.move(secrets, history);
            return Word::of(move.guesses.at(move.choice[situation]));
        };
        CHECK(build_tree(choose, space.codes().words()).counts().secrets() == space.size());
    }
}
