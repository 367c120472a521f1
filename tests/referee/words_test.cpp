#include "referee/entries/bot.hpp"
#include "referee/seats/log.hpp"
#include "tests/support/testing.hpp"

using namespace arbitro;

TEST_CASE("a command line is split as a shell would, with nothing expanded") {
    using List = std::vector<std::string>;
    CHECK(split_words("  python3\tbot.py ") == List{"python3", "bot.py"});
    CHECK(split_words(R"(a' b'"c d" e\ f '' "\"\n" '\')") == List{"a bc d", "e f", "", R"("\n)", "\\"});
    CHECK(split_words("$HOME *; `x` > y") == List{"$HOME", "*;", "`x`", ">", "y"});
}

TEST_CASE("an excerpt keeps both ends, however the bytes came") {
    const std::string whole = "abcdefghijklmnopqrstuvwxyz";
    for (std::size_t piece = 1; piece <= whole.size(); ++piece) {
        Excerpt cut(4);
        Excerpt roomy(13);
        for (std::size_t at = 0; at < whole.size(); at += piece) {
            cut.append(whole.substr(at, piece));
            roomy.append(whole.substr(at, piece));
        }
        CHECK(cut.text() == "abcd\n[18 bytes left out]\nwxyz");
        CHECK(roomy.text() == whole);
    }
}
