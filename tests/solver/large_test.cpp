#include <algorithm>
#include <map>
#include <set>

#include "bots/solver/kernels.hpp"
#include "bots/solver/large/in_order.hpp"
#include "bots/solver/large/listing.hpp"
#include "bots/solver/large/sampling.hpp"
#include "bots/solver/players.hpp"
#include "protocol/errors.hpp"
#include "tests/support/testing.hpp"

using namespace arbitro;
using namespace arbitro::solver;

namespace {

std::vector<sdk::Turn> blind_turns(const Variant& variant, const Code& secret, int count, Random& random) {
    std::vector<sdk::Turn> turns;
    while (std::ssize(turns) < count) {
        if (const Code guess = variant.draw(random); guess != secret) turns.push_back({guess, score(secret, guess)});
    }
    return turns;
}

std::vector<Pegs> fitting_one_by_one(const Evidence& evidence) {
    std::vector<Pegs> codes;
    for (std::int64_t index = 0; index < evidence.variant.size(); ++index) {
        if (const Pegs code = pegs_of(evidence.variant, evidence.variant.code_at(index)); evidence.admits(code))
            codes.push_back(code);
    }
    return codes;
}

std::string guesses_of(sdk::Bot& bot, const Variant& variant, std::uint64_t seed) {
    Random random(seed);
    const Code secret = variant.draw(random);
    bot.begin_game(random);
    sdk::Position position;
    std::string all;
    while (position.mine.empty() || position.mine.back().guess != secret) {
        const Code guess = bot.choose_guess(position, random);
        REQUIRE(variant.contains(guess));
        REQUIRE(position.mine.size() < 30);
        position.mine.push_back({guess, score(secret, guess)});
        all += guess.text() + ' ';
    }
    return all;
}

}  // namespace

TEST_CASE("the search lists just the codes that fit, with any number of clues") {
    Random random(1);
    for (const Variant& variant :
         {Variant(7, "1-4", true), Variant(3, "A-Z", false), Variant(12, "Y-Z", true), Variant(7, "C-I", false)}) {
        for (const int count : {1, 3, 6, 40}) {
            const std::vector turns = blind_turns(variant, variant.draw(random), count, random);
            const Evidence evidence(variant, turns);
            std::vector<Pegs> listed = list_fitting(evidence, 100'000, 100'000'000).value();
            std::ranges::sort(listed);
            REQUIRE(listed == fitting_one_by_one(evidence));
            CHECK(!list_fitting(evidence, listed.size() - 1, 100'000'000));
            CHECK(!list_fitting(evidence, 100'000, 2));
        }
    }
}

TEST_CASE("a sample grown from one code has only different codes that fit, and is nearly even") {
    for (const Variant& variant : {Variant(8, "1-5", true), Variant(7, "A-I", false)}) {
        Random random(2);
        const Code secret = variant.draw(random);
        const std::vector turns = blind_turns(variant, secret, 2, random);
        const Evidence evidence(variant, turns);
        const std::vector<Pegs> all = fitting_one_by_one(evidence);
        std::vector<Pegs> sample{pegs_of(variant, secret)};
        enlarge_sample(evidence, sample, 1000, 10'000'000, random);
        const std::set different(sample.begin(), sample.end());
        REQUIRE(different.size() == 1000);
        CHECK(std::ranges::includes(all, different));
        std::map<int, double> excess;
        for (const Pegs& code : sample) excess[code[0]] += 1e-3;
        for (const Pegs& code : all) excess[code[0]] -= 1 / static_cast<double>(all.size());
        for (const auto& [symbol, share] : excess) CHECK(std::abs(share) < 0.05);
    }
}

TEST_CASE("a search that runs out still has a legal guess that is new") {
    const Variant variant(12, "A-Z", true);
    Random random(3);
    std::vector turns = blind_turns(variant, variant.draw(random), 25, random);
    turns.push_back({turns[0].guess, {.heridos = 12}});  // So that it cannot be lucky.
    std::vector<Pegs> sample;
    const Code guess = code_of(variant, enlarge_sample(Evidence(variant, turns), sample, 10, 1, random));
    CHECK(sample.empty());
    CHECK(variant.contains(guess));
    CHECK(std::ranges::count(turns, guess, &sdk::Turn::guess) == 0);
}

TEST_CASE("every instruction set scores columns as score() does") {
    const Variant variant(12, "A-Z", true);
    Random random(4);
    const auto columns = std::make_unique<Columns>();
    const Code guess = *Code::parse("AABCDEFGHIZZ");
    std::vector<std::uint8_t> expected;
    for (; columns->size < 131; ++columns->size) {
        std::string text = columns->size % 2 == 0 ? guess.text() : variant.draw(random).text();
        for (int swaps = columns->size % 9; swaps > 0; --swaps) std::swap(text[swaps], text[random.below(12)]);
        for (int place = 0; place < 12; ++place) {
            columns->symbol_at[place][columns->size] = text[place] - 'A';
            ++columns->copies_of[text[place] - 'A'][columns->size];
        }
        expected.push_back(clue_number(score(*Code::parse(text), guess)));
    }
    for (const Kernels& set : usable_kernels()) {
        std::vector<std::uint8_t> clues(192);
        set.score_columns(pegs_of(variant, guess), *columns, clues.data());
        clues.resize(131);
        CHECK(clues == expected);
    }
}

TEST_CASE("consistent and deep solve every kind of board, and a seed gives one game whatever came before") {
    for (const Variant& variant : {Variant(8, "1-9", true), Variant(7, "0-9", false), Variant(3, "A-Z", false),
                                   Variant(12, "A-B", true), Variant(4, "C-H", true), Variant(12, "A-L", false)}) {
        for (const char* name : {"consistent", "deep"}) {
            const auto bot = house_bot(variant, name);
            guesses_of(*bot, variant, 1);
            CHECK(guesses_of(*bot, variant, 2) == guesses_of(*house_bot(variant, name), variant, 2));
        }
    }
    const Variant largest(12, "A-Z", true);
    CHECK(!guesses_of(*house_bot(largest, "consistent"), largest, 1).empty());
    CHECK_THROWS_AS(house_bot(largest, "knuth"), InputError);
}

// It would differ on a machine or a compiler that searched another way.
TEST_CASE("deep's game on a large board is the same everywhere") {
    const Variant variant(8, "1-9", true);
    CHECK(guesses_of(*house_bot(variant, "deep"), variant, 7) ==
          "79942274 97977198 27927325 47974545 57456998 97245648 97534694 ");
}

TEST_CASE("guessing in order takes the guesses of a filter that plays the first of its list") {
    for (const Variant& variant : {Variant(4, "1-6", true), Variant(4, "0-9", false), Variant(6, "A-C", true)}) {
        Random random(7);
        for (int game = 0; game < 10; ++game) {
            const Code secret = variant.draw(random);
            int guesses = 1;
            for (std::vector<Code> left = variant.all_codes(); left[0] != secret; ++guesses) {
                const Code guess = left[0];
                std::erase_if(left, [&](const Code& code) { return score(code, guess) != score(secret, guess); });
            }
            CHECK(mean_guesses_in_order(variant, [&] { return secret; }) == guesses);
        }
    }
}
