#include "base/text.hpp"
#include "base/histogram.hpp"
#include "tests/support/testing.hpp"

using namespace arbitro;

TEST_CASE("text reads alike however it was saved") {
    CHECK(decoded("name = \"Mu\xF1oz\"\ncommand = \"./bot\"\n") == "name = \"Muñoz\"\ncommand = \"./bot\"\n");
    CHECK(decoded("# it\x92s the guess that we play first\n") == "# it’s the guess that we play first\n");
    CHECK(normalised_text(decoded(std::string("\xFF\xFE"
                                              "a\0\xF1\0\r\0\n\0",
                                              10))) == "añ\n");
    CHECK(normalised_text(decoded(std::string("\xFE\xFF\0a\0\xF1", 6))) == "añ");
    CHECK(decoded("pr\xA0"
                  "ctica/a\xA4o.py",
                  "IBM850") == "práctica/año.py");
    CHECK(decoded("").empty());
}

TEST_CASE("UTF-8 is never taken for anything else") {
    std::string text = "función\n";
    for (int line = 0; line < 200; ++line) text += "and then the other one of the things that it is for\n";
    CHECK(decoded(text) == text);
    CHECK(decoded("año", "IBM850") == "año");
}

TEST_CASE("an excerpt keeps both ends, and is safe to print") {
    CHECK(excerpt("1\n2\n3\n4\n5\n6", 2) == "1\n2\n(2 lines are left out)\n5\n6\n");
    CHECK(excerpt("1\n2\n3\n4\n5\n\n", 2) == "1\n2\n3\n4\n5\n");
    CHECK(excerpt("\x1b[2J") == "\\x1b[2J\n");
    CHECK(excerpt(std::string(1000, 'x')) == std::string(400, 'x') + "…\n");
    CHECK(excerpt("").empty());
}

TEST_CASE("histograms add up") {
    Histogram histogram;
    CHECK((histogram.share(3) == 0 && histogram.mean() == 0));
    histogram.add(2);
    histogram += Histogram{{0, 0, 1, 0, 0, 2}};
    CHECK(histogram.counts == std::vector<std::int64_t>{0, 0, 2, 0, 0, 2});
    CHECK((histogram.size() == 4 && histogram.total() == 14 && histogram.mean() == 3.5));
    CHECK((histogram.share(5) == 0.5 && histogram[9] == 0));
}
