#include "referee/author/play/levels.hpp"

#include <set>

#include "tests/support/testing.hpp"

namespace {

/// Of seeded games, in none of which it may repeat a guess.
double mean_guesses_at(int level, const arbitro::Variant& variant) {
    using namespace arbitro;
    constexpr int games = 100;
    const solver::Space space(variant);
    const std::unique_ptr<Seat> seat = play::seat_at_level(space, level);
    Random random(level);
    double total = 0;
    for (int game = 0; game < games; ++game) {
        const Code secret = variant.draw(random);
        seat->begin_game(random.next());
        seat->opening();
        std::set<std::string> tried;
        for (Prompt prompt; !prompt.clue || !variant.is_hit(*prompt.clue); ++total) {
            seat->prompt(prompt);
            const Code guess = std::get<std::optional<Code>>(seat->guess(false)).value();
            REQUIRE(tried.insert(guess.text()).second);
            prompt.clue = score(secret, guess);
        }
    }
    return total / games;
}

}  // namespace

TEST_CASE("each level takes as many guesses as the manual says") {
    const auto [level, mean] = GENERATE(table<int, double>({{1, 17}, {2, 10}, {3, 7.5}, {4, 5.7}}));
    CHECK(mean_guesses_at(level, {}) == Approx(mean).epsilon(0.07));
}

TEST_CASE("the lowest level ends even the smallest game") {
    CHECK(mean_guesses_at(1, arbitro::Variant(3, "1-3", false)) == Approx(3.5).epsilon(0.2));
}
