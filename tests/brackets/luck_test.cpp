#include "brackets/match/luck.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "protocol/relabelling.hpp"
#include "tests/support/testing.hpp"

using namespace arbitro;

namespace {

/// Of a bot that guesses the first code that fits, after wasting some guesses.
std::vector<Move> first_fit_moves(const Variant& variant, const Code& secret, int wasted) {
    std::vector<Move> moves;
    for (const Code& code : variant.all_codes()) {
        if (!std::ranges::all_of(moves, [&](const Move& move) { return score(code, move.guess) == move.clue; }))
            continue;
        moves.insert(moves.end(), code != secret && moves.empty() ? 1 + wasted : 1, {code, score(secret, code)});
    }
    return moves;
}

}  // namespace

TEST_CASE("the estimate of guesses follows its formula") {
    CHECK(LuckMeter::guesses_for(0) == 0);
    for (const int codes : {1, 2, 14, 15'120, 1'000'000}) {
        const double exact = 1 + std::log(codes) / std::log(14) + 0.2 * (1 - 1.0 / codes);
        CHECK(std::abs(static_cast<double>(LuckMeter::guesses_for(codes)) / 1e6 - exact) < 3e-6);
    }
}

TEST_CASE("over every secret the score has the mean of the guesses, and a far narrower interval") {
    for (const Variant& variant : {Variant(4, "1-6", false), Variant(3, "0-5", true)}) {
        for (const auto& [wasted, version] : {std::pair{0, 2}, {2, 2}, {0, 3}, {2, 3}}) {
            const LuckMeter meter({.variant = variant, .version = version});
            Scores scores;
            Scores plain;
            for (const Code& secret : variant.all_codes()) {
                const std::vector<Move> moves = first_fit_moves(variant, secret, wasted);
                scores.add(meter.score(moves, static_cast<int>(moves.size())));
                plain.add(1000 * std::ssize(moves));
            }
            const auto width = [](const Scores& some) { return (*some.interval())[1] - (*some.interval())[0]; };
            CHECK(std::abs(*scores.mean() - *plain.mean()) < 0.0006);
            CHECK(2 * width(scores) < width(plain));
        }
    }
}

TEST_CASE("the interval holds the true mean about 95% of the time, also when one game in fifty is lost") {
    Random random(16);
    for (const int lost_in_1000 : {0, 20}) {
        const double truth = 5.5 + (15 - 5.5) * lost_in_1000 / 1000;
        int held = 0;
        for (int exam = 0; exam < 2000; ++exam) {
            Scores scores;
            for (int game = 0; game < 500; ++game)
                scores.add(random.below(1000) < lost_in_1000 ? 15'000 : 5100 + random.below(801));
            held += (*scores.interval())[0] <= truth && truth <= (*scores.interval())[1] ? 1 : 0;
        }
        CHECK(held == Approx(1900).margin(40));
    }
}

TEST_CASE("a relabelling keeps every clue, and takes a code to each valid one evenly") {
    const Variant variant(3, "2-5", false);
    std::map<Code, int> images;
    for (int seed = 0; seed < 4800; ++seed) {
        const Relabelling relabel(variant, seed);
        const Code secret = variant.code_at(seed % 24);
        const Code guess = variant.code_at(seed / 24 % 24);
        REQUIRE(score(relabel(secret), relabel(guess)) == score(secret, guess));
        ++images[relabel(variant.code_at(0))];
    }
    CHECK(images.size() == 24);
    for (const auto& [code, count] : images) CHECK((variant.contains(code) && count > 140 && count < 260));
}
