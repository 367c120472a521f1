#include "protocol/messages.hpp"

#include <fmt/core.h>

#include "tests/support/property.hpp"

using namespace arbitro;

namespace {

/// The words in any letter case, with any blanks around them.
std::string loosely_spelled(const std::vector<std::string>& words) {
    const auto blanks = [] { return *rc::gen::element<std::string>("", " ", "\t", "  \t "); };
    std::string line = blanks();
    for (const std::string& word : words) {
        for (const char c : word) line += c >= 'A' && c <= 'Z' && *between(0, 1) == 1 ? char(c + 'a' - 'A') : c;
        line += blanks();
    }
    return line;
}

}  // namespace

TEST_CASE("a clue may be written in each way that the protocol lists") {
    CHECK(parse_clue("1H 2M") == Clue{.heridos = 1, .muertos = 2});
    CHECK(parse_clue("2m1h") == Clue{.heridos = 1, .muertos = 2});
    CHECK(parse_clue("2 m 3 h") == Clue{.heridos = 3, .muertos = 2});
    CHECK(parse_clue("2H") == Clue{.heridos = 2});
    CHECK(parse_clue("5M") == Clue{.muertos = 5});
    CHECK(parse_clue("0") == Clue{});
    CHECK(parse_clue("\t0 \r") == Clue{});
}

TEST_CASE("a clue means the same in any order, case and spacing") {
    REQUIRE(rc::check([] {
        const Clue clue{*between(0, 6), *between(0, 6)};
        std::vector<std::string> words{std::to_string(clue.heridos), "H", std::to_string(clue.muertos), "M"};
        if (*between(0, 1) == 1) std::rotate(words.begin(), words.begin() + 2, words.end());
        RC_ASSERT(parse_clue(loosely_spelled(words)) == clue);
        RC_ASSERT(parse_clue(clue.text()) == clue);
    }));
}

TEST_CASE("what only resembles a clue is refused") {
    for (const char* line : {"", " ", "1", "00", "H", "H1 M1", "1H 1H", "1M 1M", "1H 1", "1H 1M 0H", "-1H", "+1H",
                             "1H, 1M", "1H 1M.", "1 1H", "1X", "1.0H", "12345", "1 herido"}) {
        INFO(line);
        CHECK(!parse_clue(line));
    }
}

TEST_CASE("a huge count in a clue never wraps round to a true one") {
    for (const char* count : {"4294967297", "18446744073709551617", "65537"}) {
        CHECK(parse_clue(fmt::format("{}H", count)).value().heridos > Code::max_length);
    }
}

TEST_CASE("digits are told from other text, whether or not they are a valid code") {
    CHECK(parse_digits(" 01234\t\r") == "01234");
    CHECK(parse_digits("11") == "11");
    CHECK(parse_digits("123456789012345678901234567890").has_value());
    for (const char* line : {"", " ", "12 345", "-1234", "1234.5", "12345?", "١٢٣٤٥"}) {
        INFO(line);
        CHECK(!parse_digits(line));
    }
    CHECK(!parse_digits(std::string("12345") + '\0'));
}

TEST_CASE("the opening lines are read in any case and spacing") {
    REQUIRE(rc::check([] {
        const std::string secret = loosely_spelled({"SECUENCIA", "GENERADA", ":", "03817"});
        RC_ASSERT(parse_secret(secret) == "03817");
        RC_ASSERT(find_secret_label("3H 0M sS" + secret) == 8 + secret.find_first_not_of(" \t"));
        RC_ASSERT(is_persistent_line(loosely_spelled({"PROTOCOL", "1", "PERSISTENT"})));

        const std::string sign = *rc::gen::element<std::string>("", "¿", "\xBF");
        const std::string question = loosely_spelled({sign, "COMIENZO", "YO", "A", "JUGAR", "(S/N)"});
        const std::size_t end = question.find(')') + 1;
        RC_ASSERT(match_question(question + ": ?12345") == end);
        RC_ASSERT(!match_question(question.substr(0, *between(0, static_cast<int>(end) - 1))));
    }));
}

TEST_CASE("near misses of the opening lines are refused") {
    for (const char* line : {"38172", "SECUENCIA GENERADA:", "SECUENCIA GENERADA 38172", "SECUENCIA: 38172",
                             "SECUENCIA GENERADA: 3 8 1 7 2", "> SECUENCIA GENERADA: 38172"}) {
        INFO(line);
        CHECK(!parse_secret(line));
    }
    CHECK(!match_question("COMIENZO YO A JUGAR (Y/N): ?"));
    CHECK(!is_persistent_line("protocol 2 persistent"));
    CHECK(!is_persistent_line("protocol 1 persistent please"));
    CHECK(find_secret_label("SECUENCIA GENERAD") == std::string_view::npos);
}

TEST_CASE("the referee writes exactly one spelling") {
    std::string out;
    Prompt{}.print(out);
    Prompt{.side = starter}.print(out);
    Prompt{.side = second, .guess = Code::parse("01234")}.print(out);
    Prompt{.clue = Clue{.heridos = 1}, .guess = Code::parse("59214")}.print(out);
    CHECK(out == "S\nN\n01234\n1H 0M\n59214\n");
}

TEST_CASE("each side hears its own ending") {
    CHECK(name_of(ending_for(starter, Outcome::starter_wins)) == "win");
    CHECK(name_of(ending_for(second, Outcome::starter_wins)) == "loss");
    CHECK(name_of(ending_for(starter, Outcome::second_wins)) == "loss");
    CHECK(name_of(ending_for(second, Outcome::second_wins)) == "win");
    for (const Side side : both_sides) {
        CHECK(name_of(ending_for(side, Outcome::tie)) == "tie");
        CHECK(name_of(ending_for(side, Outcome::forfeit)) == "void");
    }
}
