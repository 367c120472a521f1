#include "protocol/random.hpp"
#include "referee/classroom/page.hpp"
#include "referee/classroom/report.hpp"
#include "referee/entries/source_shape.hpp"
#include "tests/support/testing.hpp"

using namespace arbitro;

namespace {

const Rules exam_rules = default_rules(FormatKind::exam);
const Marking usual_marking{.consistent = {5.67}, .best = {5.41}};
const Scale usual_scale(exam_rules, usual_marking);

Tally tally_of(int solved, int failed, int score) {
    Tally tally{.won = solved};
    for (int game = 0; game < solved; ++game) tally.solved.add(score);
    tally.scores = tally.solved;
    for (int game = 0; game < failed; ++game) tally.scores.add(15'000);
    return tally;
}

}  // namespace

TEST_CASE("a mark is a quality on the scale's lines, less what failed games take") {
    for (const auto& [score, quality] :
         {std::pair{5.0, 10.0}, {5.54, 8}, {5.67, 6}, {5.9535, 5}, {10.47675, 2.5}, {15, 0}})
        CHECK(usual_scale.quality_for(score) == Approx(quality));
    CHECK(usual_scale.grade(tally_of(49, 1, 5540)).mark == 7.68);
    CHECK(usual_scale.grade(tally_of(20, 21, 5410)).mark == 0);
    CHECK(usual_scale.grade(tally_of(50, 0, 5540), 3).mark == 10);
    CHECK(usual_scale.grade(tally_of(0, 5, 0), 1.5).mark == 1.5);
    CHECK(Scale(exam_rules, usual_marking, {.top = 100, .pass = 40}).quality_for(5.67) == Approx(52));
    CHECK(Scale(exam_rules, {.scale = {{{6, 8}}, {{8, 2}}}}, {.top = 20}).quality_for(7) == Approx(10));
}

TEST_CASE("a mark's interval holds the true mark about 95% of the time, whatever share of games fail") {
    Random random(26);
    for (const auto& [games, one_in] : {std::pair{500, 50}, {60, 6}, {500, 6}}) {
        const double truth = 8 * (1 - 2.0 / one_in);
        int held = 0;
        for (int exam = 0; exam < 2000; ++exam) {
            Tally tally;
            for (int game = 0; game < games; ++game) {
                tally.scores.add(0);
                if (random.below(one_in) != 0) tally.solved.add(5240 + random.below(601));
            }
            const auto [low, high] = usual_scale.grade(tally).interval.value();
            held += low <= truth && truth <= high ? 1 : 0;
        }
        CHECK((held >= 1860 && held <= 1960));
    }
}

TEST_CASE("an exam ends when its time is spent and 20 games are played, or after timeouts with nothing solved") {
    const auto end_after = [](int solved, int timeouts, std::int64_t seconds) {
        Tally tally = tally_of(solved, timeouts, 5000);
        tally += {.timeouts = timeouts, .microseconds = seconds * 1'000'000};
        return end_of_exam(exam_rules, tally);
    };
    CHECK(end_after(19, 0, 9000) == ExamEnd::none);
    CHECK(end_after(20, 0, 299) == ExamEnd::none);
    CHECK(end_after(10, 10, 300) == ExamEnd::out_of_time);
    CHECK(end_after(0, 4, 120) == ExamEnd::none);
    CHECK(end_after(0, 5, 150) == ExamEnd::given_up);
    CHECK(end_after(1, 9, 270) == ExamEnd::none);
}

TEST_CASE("a source's shape outlasts new names, comments and layout, and no new code") {
    const std::string mine =
        "def pick(codes):\n    best = min(codes, key=lambda c: worst(c, 'x') + 1)\n    return best\n";
    const std::string renamed = "# Mine\ndef elige( cs ):\n  b=min(cs,key=lambda z:peor(z,\"y\")+1)  # so\n  return b";
    CHECK(!shape_of_text({mine}).own.empty());
    CHECK(shape_of_text({mine}).own == shape_of_text({renamed}).own);
    CHECK(shape_of_text({mine}).own != shape_of_text({mine + "[0]"}).own);
}

TEST_CASE("a student's text stays text on the page and in the CSV") {
    const Entrant entrant{.name = "=1+1 <b>{{top}}", .id = "<i>"};
    const classroom::Mark mark{
        .entrant = entrant, .fault = report_on({FaultKind::protocol, "printed <u>"}, true, "<s>", "\x1b<script>", {})};
    const std::string page = classroom::feedback_page(mark, {}, {"<q>", exam_rules, 500, usual_scale}, Language("es"));
    for (const char* markup : {"<b>{{", "<i>", "<u>", "<s>", "<script>", "<q>", "\x1b"}) CHECK(!mentions(page, markup));
    for (const char* text : {"<h1>=1+1 &lt;b&gt;{{top}}</h1>", "<b>0,00</b> / 10", "&lt;script&gt;", "Qué falló"})
        CHECK(mentions(page, text));
    CHECK(!mentions(page, "What went wrong"));
    CHECK(mentions(classroom::marks_csv({&mark, 1}, Language()), "\n'=1+1 <b>"));
}
