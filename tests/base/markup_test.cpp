#include "base/markup.hpp"

#include "tests/support/testing.hpp"

using namespace arbitro;

TEST_CASE("no CSV cell is a formula, or more than one cell") {
    CHECK(csv_text("Ñandú-2") == "Ñandú-2");
    for (const std::string formula : {"=1+1", "+1", "-1", "@SUM(A1)"}) CHECK(csv_text(formula) == "'" + formula);
    CHECK(csv_text("  =1") == "  '=1");
    CHECK(csv_text("a;=1") == R"("a;'=1")");
    CHECK(csv_text(R"(a,"b")") == R"("a,""b""")");
    CHECK(csv_text("\t=1\r\n").find_first_of("\t\r\n") == std::string::npos);
}

TEST_CASE("no text is Markdown") {
    CHECK(markdown_text("Ana: first, v1.2") == "Ana: first, v1.2");
    CHECK(markdown_text("*a*|`b`") == R"(\*a\*\|\`b\`)");
    CHECK(markdown_text("<b>&lt;") == "&lt;b&gt;&amp;lt;");
    CHECK(markdown_text("![x](http://www.y)") == R"(\!\[x\](http\://www\.y))");
    CHECK(markdown_text("a\n# b").find('\n') == std::string::npos);
}
