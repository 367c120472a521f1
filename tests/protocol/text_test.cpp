#include "protocol/text.hpp"

#include "tests/support/property.hpp"

using namespace arbitro;

TEST_CASE("trim takes blanks from the ends only") {
    CHECK(trim(" \t a b\r") == "a b");
    CHECK(trim(" \r\t").empty());
}

TEST_CASE("ill-formed UTF-8 is found where it starts") {
    for (const char* text : {"", "Ñandú", "\xC2\x80", "\xE0\xA0\x80", "\xED\x9F\xBF", "\xF4\x8F\xBF\xBF"}) {
        CHECK(find_invalid_utf8(text) == std::string_view::npos);
    }
    // Latin-1, a stray continuation, three overlong forms, a surrogate, past U+10FFFF, and cut short.
    for (const char* bad : {"\xF1z", "\x80", "\xC0\xAF", "\xE0\x9F\xBF", "\xF0\x8F\xBF\xBF", "\xED\xA0\x80",
                            "\xF4\x90\x80\x80", "\xE2\x82"}) {
        INFO(printable(bad));
        CHECK(find_invalid_utf8(std::string("ñ") + bad) == 2);
    }
}

TEST_CASE("text that could steer a terminal is escaped, and other text is kept") {
    CHECK(printable("Ñandú 北京 🎲") == "Ñandú 北京 🎲");
    CHECK(printable("\x1b[2J\n\t\x7f") == R"(\x1b[2J\x0a\x09\x7f)");
    CHECK(printable("\xC2\x9B") == R"(\xc2\x9b)");
    CHECK(printable(std::string{'\xE2', '\x80', '\xAE'}) == R"(\xe2\x80\xae)");
    CHECK(printable("\xF1u") == R"(\xf1u)");
    CHECK(printable_lines("a\tb\r\nc") == "a\tb\\x0d\nc");
}

TEST_CASE("a long quotation is cut between characters") {
    CHECK(quote("") == R"("")");
    CHECK(quote("abc", 3) == R"("abc")");
    CHECK(quote("abcd", 3) == R"("abc…")");
    CHECK(quote("ñññ", 3) == R"("ññ…")");
}

TEST_CASE("any bytes become one safe line, which needs no more escaping") {
    REQUIRE(rc::check([] {
        const auto bytes = *rc::gen::container<std::string>(rc::gen::cast<char>(between(0, 255)));
        for (const std::string& text : {printable(bytes), quote(bytes, *between(0, 50))}) {
            RC_ASSERT(find_invalid_utf8(text) == std::string_view::npos);
            RC_ASSERT(std::ranges::none_of(text, [](unsigned char c) { return c < 0x20 || c == 0x7F; }));
            RC_ASSERT(printable(text) == text);
        }
    }));
}
