#include "referee/classroom/page.hpp"
#include "referee/classroom/report.hpp"
#include "tests/support/testing.hpp"

using namespace arbitro;

namespace {

const classroom::Scale usual_scale{.grading = {.late_penalty = 1}, .limit = 15, .consistent = {5.67}, .deep = {5.41}};

}  // namespace

TEST_CASE("a mark follows the scale's two lines") {
    CHECK(usual_scale.mark_for(5.54, false) == 7.5);
    CHECK(usual_scale.mark_for(5.54, true) == 6.5);
    CHECK(usual_scale.mark_for(5.67, false) == 5);
    CHECK(usual_scale.mark_for(10.335, false) == 2.5);
    CHECK(usual_scale.mark_for(5, false) == 10);
    CHECK(usual_scale.mark_for(15, true) == 0);
}

TEST_CASE("a student's text stays text on the page and in the CSV") {
    const Entrant entrant{.name = "=1+1 <b>{{top}}", .id = "<i>"};
    const classroom::Mark mark{
        .entrant = &entrant,
        .mark = 0,
        .fault = report_on({FaultKind::protocol, "printed <u>"}, true, "<s>", "\x1b<script>", {})};
    const std::string page = classroom::feedback_page(mark, {}, usual_scale, "<q>", Language("es"));
    for (const char* markup : {"<b>{{", "<i>", "<u>", "<s>", "<script>", "<q>", "\x1b"}) CHECK(!mentions(page, markup));
    for (const char* text : {"<h1>=1+1 &lt;b&gt;{{top}}</h1>", "<b>0,00</b> / 10", "&lt;script&gt;", "Qué falló"})
        CHECK(mentions(page, text));
    CHECK(!mentions(page, "What went wrong"));
    CHECK(mentions(classroom::marks_csv({&mark, 1}, Language()), "\n'=1+1 <b>"));
}
