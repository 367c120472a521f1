#include <atomic>
#include <unordered_map>

#include "bots/solver/advice.hpp"
#include "bots/solver/book.hpp"
#include "bots/solver/lookahead.hpp"
#include "bots/solver/optimal.hpp"
#include "tests/solver/positions.hpp"

namespace {

/// Tries every guess, with no bound, symmetry or hash. A subset of the secrets is a bit mask.
class PlainOptimum {
public:
    PlainOptimum(const Variant& variant, const std::vector<Code>& secrets) : all_((1U << secrets.size()) - 1) {
        for (const Code& guess : variant.all_codes()) {
            std::map<Clue, unsigned> parts;
            for (std::size_t i = 0; i < secrets.size(); ++i) {
                if (secrets[i] != guess) parts[score(secrets[i], guess)] |= 1U << i;
            }
            for (const auto& [clue, part] : parts) parts_of_[guess].push_back(part);
        }
    }

    int total() { return total(all_); }
    int total_after(const Code& guess) { return total_after(all_, parts_of_[guess]); }

private:
    int total(unsigned left) {
        if (std::popcount(left) <= 1) return std::popcount(left);
        int& best = known_[left];
        if (best != 0) return best;
        best = no_limit;
        for (const auto& [guess, parts] : parts_of_) best = std::min(best, total_after(left, parts));
        return best;
    }

    int total_after(unsigned left, const std::vector<unsigned>& parts) {
        int sum = std::popcount(left);
        for (const unsigned part : parts) {
            if ((left & part) == left) return no_limit;
            if ((left & part) != 0) sum += total(left & part);
        }
        return sum;
    }

    unsigned all_;
    std::map<Code, std::vector<unsigned>> parts_of_;
    std::unordered_map<unsigned, int> known_;
};

const Variant classic_game(4, "1-6", true);

}  // namespace

TEST_CASE("a heuristic takes the lowest cost, then a guess that may hit, then the lowest") {
    REQUIRE(rc::check([] {
        const Space space(some_variant(750));
        const std::vector<Turn> history = some_history(space, *between(3, 70));
        const std::vector<Word> secrets = Fitting(space, history).words();
        const std::vector<Code> plain = codes_of(secrets);
        const Heuristic heuristic(space, static_cast<Measure>(*between(0, 3)));
        const Code best = std::ranges::min(space.variant().all_codes(), {}, [&](const Code& guess) {
            const PartSizes sizes = plain_sizes(plain, guess);
            return std::pair(cost_of(sizes, space.hit(), heuristic.weights()), -sizes[space.hit()]);
        });
        RC_ASSERT(heuristic.choose(secrets, history).code().text() == best.text());
    }));
}

TEST_CASE("the heuristics reach their published totals") {
    const Space classic(classic_game);
    CHECK(whole_tree(classic, "knuth").counts().total() == 5801);
    CHECK(whole_tree(classic, "knuth").counts().worst() == 5);
    CHECK(whole_tree(classic, "parts").counts().total() == 5668);
    const Space contest{Variant()};
    CHECK(whole_tree(contest, "knuth", 2).counts().total() == 84'068);
    CHECK(whole_tree(contest, "parts", 2).counts().total() == 83'308);
    CHECK(whole_tree(contest, "entropy", 2).counts().total() == 82'571);
}

TEST_CASE("branch and bound agrees with trying everything, whatever its limit") {
    REQUIRE(rc::check([] {
        const Space space(some_variant(130));
        const std::vector<Turn> history = some_history(space, *between(4, 20));
        const std::vector<Word> secrets = Fitting(space, history).words();
        const Symmetry symmetry(space.variant(), history);
        PlainOptimum plain(space.variant(), codes_of(secrets));
        const int lowest = plain.total();

        SearchContext context(space);
        ExactSearch search(context);
        const int limit = lowest - *between(0, 3);
        const int bound = search.total(secrets, symmetry, limit);
        RC_ASSERT(bound >= limit && bound <= lowest);
        RC_ASSERT(search.total(secrets, symmetry) == lowest);
        RC_ASSERT(plain.total_after(search.best_guess(secrets, symmetry).code()) == lowest);
    }));
}

TEST_CASE("the optimum of the classic game is that of Koyama and Lai") {
    const Space space(classic_game);
    for (const int threads : {1, 3}) {
        const Optimum optimum = find_optimal(space, whole_tree(space, "knuth"), {.threads = threads});
        CHECK(optimum.bounds.lower == 5625);
        CHECK(optimum.tree.counts().total() == 5625);
        CHECK(optimum.tree.counts().secrets() == 1296);
    }
}

TEST_CASE("a search that is stopped at any point has true bounds and a whole tree") {
    const Space space(classic_game);
    for (const int checks : {0, 30, 300}) {
        std::atomic left = checks;
        const Optimum optimum =
            find_optimal(space, whole_tree(space, "knuth"), {.threads = 2, .interrupted = [&] { return --left < 0; }});
        CHECK_FALSE(optimum.proven());
        CHECK(optimum.bounds.lower <= 5625);
        CHECK(optimum.bounds.upper == optimum.tree.counts().total());
        CHECK(optimum.tree.counts().secrets() == 1296);
    }
}

TEST_CASE("look-ahead gives one book whatever the threads, and the book plays as it did") {
    const Space space(classic_game);
    const auto tree_on = [&](int threads) {
        SearchContext context(space);
        const auto choose = [&](Words secrets, History history) {
            return Lookahead(context).choose(secrets, history, 16);
        };
        return build_tree(choose, space.codes().words(), {}, {.threads = threads});
    };
    const Tree tree = tree_on(1);
    CHECK(tree.counts().total() < whole_tree(space, "parts").counts().total());
    const std::string text = book_text(space, tree);
    CHECK(book_text(space, tree_on(3)) == text);
    CHECK(build_tree(strategy_in(Book(text)), space.codes().words()).counts().histogram() == tree.counts().histogram());
}

TEST_CASE("a strategy that learns nothing is an error and not a loop") {
    const Space space(classic_game);
    const auto stubborn = [&](Words, History) { return space.codes()[0]; };
    CHECK(mentions(error_from([&] { build_tree(stubborn, space.codes().words(), {}, {.threads = 2}); }), "nothing"));
}

TEST_CASE("a review rates the hint 1 and a repeated guess 0") {
    const Space space{Variant()};
    const Adviser adviser(space);
    const std::vector<Turn> history{{*Code::parse("12345"), {.heridos = 2, .muertos = 1}}};
    const Review of_hint = adviser.review(history, adviser.hint(history));
    CHECK(of_hint.codes_before == 2520);
    CHECK(of_hint.quality == 1);
    const Review of_repeat = adviser.review(history, history[0].guess);
    CHECK(of_repeat.quality == 0);
    CHECK(of_repeat.played.worst_left == 2520);
    CHECK(of_repeat.best.guess == of_hint.played.guess);
}
