#include <malloc.h>

#include <memory>

#include "bots/solver/space.hpp"
#include "bots/solver/symmetry.hpp"
#include "tests/solver/positions.hpp"

namespace {

std::vector<Word> some_words(const Variant& variant, int most) {
    std::vector<Word> words;
    Random random(*between(0, 1 << 30));
    for (int left = *between(1, most); left > 0; --left) words.push_back(Word::of(variant.draw(random)));
    std::sort(words.begin(), words.end());
    words.erase(std::unique(words.begin(), words.end()), words.end());
    return words;
}

int bit_at(const Row& row, int index) {
    return static_cast<int>(row.words[index % Row::bits / 64] >> index % 64 & 1U);
}

}  // namespace

TEST_CASE("every instruction set's kernels agree with plain scoring") {
    REQUIRE(rc::check([] {
        const Variant variant = some_variant(1'000'000);
        const int length = variant.length();
        const int hit = clue_number(length, length);
        const CodeTable guesses(some_words(variant, 700));
        const std::vector<Word> secrets = some_words(variant, *between(0, 3) == 0 ? 600 : 30);
        const std::vector<Code> plain = codes_of(secrets);
        const Weights weights = weights_for(static_cast<Measure>(*between(0, 3)), static_cast<int>(secrets.size()));
        const Clue clue = score(plain[0], guesses[0].code());
        const int stride = 1 + guesses.size() * static_cast<int>(secrets.size()) / 2000;
        const std::size_t blocks = guesses.blocks().size();

        for (const Kernels& kernel : usable_kernels()) {
            std::vector<std::int64_t> costs(blocks * Row::bits);
            kernel.weigh[length](guesses.blocks(), secrets, weights, costs.data());
            std::vector<SlicedNumbers> merits(blocks);
            const int highest = kernel.merits[length](guesses.blocks(), secrets, Merits::unreachable, merits.data());
            std::vector<Row> kept;
            for (const Block& block : guesses.blocks()) kept.push_back(block.in_use);
            kernel.keep_fitting[length](guesses.blocks(), secrets[0], clue, kept.data());

            int highest_seen = 0;
            for (int index = 0; index < guesses.size(); ++index) {
                int merit = 0;
                for (int bit = 0; bit < 5; ++bit) merit |= bit_at(merits[index / Row::bits][bit], index) << bit;
                highest_seen = std::max(highest_seen, merit);
                if (index % stride != 0) continue;
                const Code guess = guesses[index].code();
                const PartSizes sizes = plain_sizes(plain, guess);
                RC_ASSERT(merit == clue_count - std::ranges::count(sizes, 0) + sizes[hit]);
                RC_ASSERT(costs[index] == cost_of(sizes, hit, weights));
                RC_ASSERT((bit_at(kept[index / Row::bits], index) == 1) == (score(guess, plain[0]) == clue));
                std::vector<std::uint8_t> clues(secrets.size());
                PartSizes counted;
                kernel.score(guesses[index], secrets, clues.data(), counted);
                RC_ASSERT(counted == sizes);
                RC_ASSERT(numbered_clue(clues.back()) == score(plain.back(), guess));
            }
            RC_ASSERT(highest == highest_seen);
        }
    }));
}

TEST_CASE("parts of more than 65,535 codes are counted") {
    const Space space(Variant(6, "1-8", true));
    const CodeTable guesses({space.codes()[0]});
    const Weights weights = weights_for(Measure::worst_part, space.size());
    for (const Kernels& kernel : usable_kernels()) {
        std::vector<std::int64_t> costs(Row::bits);
        kernel.weigh[6](guesses.blocks(), space.codes().words(), weights, costs.data());
        CHECK(costs[0] == 7 * 7 * 7 * 7 * 7 * 7);
    }
}

TEST_CASE("the codes that fit are those that plain scoring keeps, in order") {
    REQUIRE(rc::check([] {
        const Space space(some_variant(2000));
        const std::vector<Turn> history = some_history(space, *between(1, space.size()));
        std::vector<Code> plain = space.variant().all_codes();
        for (const Turn& turn : history) plain = plain_parts(plain, turn.guess)[turn.clue];
        const Fitting fitting(space, history);
        RC_ASSERT(codes_of(fitting.words()) == plain);
        const int index = *between(0, fitting.size() - 1);
        RC_ASSERT(fitting[index] == plain[index]);
    }));
}

TEST_CASE("no code fits an impossible clue") {
    const Space space{Variant()};
    for (const Clue clue :
         {Clue{1, 4}, Clue{0, 0}, Clue{3, 3}, Clue{0, 9}, Clue{-1, 2}, Clue{2'000'000'000, 2'000'000'000}}) {
        Fitting fitting(space);
        fitting.add({*Code::parse("12345"), clue});
        CHECK(mentions(error_from([&] { fitting.or_throw(); }), "contradict"));
    }
}

TEST_CASE("the contest game has one opening and 35 second guesses") {
    const Space space{Variant()};
    const Symmetry start(space.variant());
    CHECK(start.lowest_of(space.codes().words()).size() == 1);
    CHECK(start.after(space.codes()[0]).lowest_of(space.codes().words()).size() == 35);
}

TEST_CASE("the distinct openings are those that symmetry keeps") {
    REQUIRE(rc::check([] {
        const Space space(some_variant(2000));
        RC_ASSERT(codes_of(distinct_openings(space.variant())) ==
                  codes_of(Symmetry(space.variant()).lowest_of(space.codes().words())));
    }));
}

TEST_CASE("a guess that symmetry drops splits the codes as a lower one does") {
    REQUIRE(rc::check([] {
        const Space space(some_variant(400));
        const std::vector<Turn> history = some_history(space, *between(2, 60));
        const std::vector<Word> secrets = Fitting(space, history).words();
        const std::vector<Code> plain = codes_of(secrets);
        const Symmetry symmetry = Symmetry(space.variant(), history).among(secrets);
        std::map<PartSizes, int> seen;
        for (const Word& guess : space.codes().words()) {
            const bool is_new = seen[plain_sizes(plain, guess.code())]++ == 0;
            RC_ASSERT(!is_new || symmetry.is_lowest(guess));
        }
    }));
}

TEST_CASE("rows that are freed are used again, though small things are kept between them") {
    const Space space(Variant(6, "1-9", true));
    using Move = std::array<char, 104>;  // The size of what a house bot remembers of one.
    std::vector<std::unique_ptr<Move>> kept;
    const auto heap = [] { return static_cast<std::int64_t>(::mallinfo2().arena); };
    const std::int64_t before = heap();
    for (int move = 0; move < 3000; ++move) {
        const Fitting fitting(space);
        kept.push_back(std::make_unique<Move>());
    }
    CHECK(heap() - before < 4 << 20);
}
