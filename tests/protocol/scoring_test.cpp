#include <algorithm>
#include <fstream>
#include <sstream>

#include "protocol/errors.hpp"
#include "protocol/variant.hpp"
#include "tests/support/property.hpp"

using namespace arbitro;

namespace {

Variant any_variant() {
    const bool repeats = *between(0, 1) == 1;
    const int length = *between(3, 6);
    const int count = *between(repeats ? 2 : length, 10);
    return {length, std::string("0123456789").substr(*between(0, 10 - count), count), repeats};
}

/// As a person does it: cross out the muertos, then each herido.
Clue score_by_crossing_out(std::string secret, std::string guess) {
    Clue clue;
    for (std::size_t i = 0; i < secret.size(); ++i) {
        if (secret[i] != guess[i]) continue;
        ++clue.muertos;
        secret[i] = 's';
        guess[i] = 'g';
    }
    for (const char digit : guess) {
        const std::size_t at = secret.find(digit);
        if (at == std::string::npos) continue;
        ++clue.heridos;
        secret[at] = 's';
    }
    return clue;
}

}  // namespace

TEST_CASE("scoring agrees with every worked example") {
    std::ifstream file(ARBITRO_SOURCE_DIR "/tests/data/scoring.tsv");
    int rows = 0;
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with('#') || line.starts_with("repeats")) continue;
        std::string repeats, secret, guess;
        Clue clue;
        std::istringstream(line) >> repeats >> secret >> guess >> clue.muertos >> clue.heridos;
        INFO(line);
        CHECK(Variant(static_cast<int>(secret.size()), "0-9", repeats == "yes").flaw_in(secret).empty());
        CHECK(score(*Code::parse(secret), *Code::parse(guess)) == clue);
        ++rows;
    }
    CHECK(rows == 26);
}

TEST_CASE("scoring is symmetric and agrees with crossing out, in every variant") {
    REQUIRE(rc::check([] {
        const Variant variant = any_variant();
        for (int i = 0; i < 20; ++i) {
            const Code a = variant.code_at(*between(0, variant.size() - 1));
            const Code b = variant.code_at(*between(0, variant.size() - 1));
            RC_ASSERT(variant.contains(a));
            RC_ASSERT(score(a, b) == score_by_crossing_out(a.text(), b.text()));
            RC_ASSERT(score(a, b) == score(b, a));
            RC_ASSERT(variant.is_hit(score(a, b)) == (a == b));
        }
    }));
}

TEST_CASE("a variant lists each of its codes once, in order") {
    CHECK(Variant().size() == 15'120);
    CHECK(Variant(6, "0-9", true).size() == 1'000'000);
    for (const Variant& variant : {Variant(), Variant(4, "1-6", true), Variant(3, "012", false)}) {
        const std::vector<Code> codes = variant.all_codes();
        REQUIRE(static_cast<int>(codes.size()) == variant.size());
        CHECK(std::ranges::adjacent_find(codes, std::greater_equal<>()) == codes.end());
        for (int i = 0; i < variant.size(); i += 7) REQUIRE(codes[i] == variant.code_at(i));
    }
}

TEST_CASE("a variant says what is wrong with a code, or with itself") {
    CHECK(Variant().flaw_in("1234") == "it has 4 digits");
    CHECK(Variant().flaw_in("12340") == "it holds 0");
    CHECK(Variant().flaw_in("12341") == "it repeats 1");
    CHECK(mentions(error_from([] { Variant(13, "0-9", true); }), "3 to 12"));
    CHECK(mentions(error_from([] { Variant(5, "1-4", false); }), "fewer than two"));
    CHECK(mentions(error_from([] { Variant(6, "1-2", false); }), "fewer than two"));
    CHECK(mentions(error_from([] { Variant(3, "1-1", true); }), "fewer than two"));
    CHECK(mentions(error_from([] { Variant(5, "9-1", false); }), "not a range"));
}

TEST_CASE("a board may have letters in any case, up to 26 of them and 12 places") {
    const Variant largest(12, "a-z", true);
    CHECK(largest.size() == 95'428'956'661'682'176);
    CHECK(largest.code_at(largest.size() - 2).text() == "ZZZZZZZZZZZY");
    CHECK(largest.flaw_in("abcdefGHIJKZ").empty());
    CHECK(Variant(4, "A-F", false).flaw_in("aBcA") == "it repeats A");
    CHECK(Variant(4, "A-F", false).flaw_in("AB1") == "it has 3 letters");
    CHECK(score(*Code::parse("abcdefghijkl"), *Code::parse("BADCFEHGJIKL")).text() == "10H 2M");
    CHECK(score(*Code::parse("AAQQ"), *Code::parse("QAAA")).text() == "2H 1M");
    for (const char* text : {"S", "A1B", "1AB", "AB[", "AB{", "ABÑ", "ABCDEFGHIJKLM"}) CHECK(!Code::parse(text));
    for (const char* range : {"0-Z", "Z-A", "ACE", "A-Ñ"}) CHECK_THROWS_AS(Variant(4, range, true), InputError);
    CHECK_THROWS_AS(Variant(13, "A-Z", true), InputError);
    CHECK_THROWS_AS(largest.all_codes(), InputError);
    CHECK((Variant(6, "A-J", true).is_small() && !Variant(6, "B-K", true).is_small() &&
           !Variant(7, "1-2", true).is_small()));
}
