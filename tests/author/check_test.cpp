#include <nlohmann/json.hpp>

#include "referee/author/check/report.hpp"
#include "tests/support/testing.hpp"

using namespace arbitro;

TEST_CASE("a checklist tells each piece of evidence once, and has one shape for a fault") {
    Checklist list{"mine", {{"start", "starts"}, {"win", "wins"}, {"tie", "ties"}, {"seed", "takes a seed"}}};
    list.checks[0].pass("persistent");
    const FaultReport crash = report_on({FaultKind::crash, "exited with status 1"}, true, "> S\n",
                                        "File \"/in/mine/bot.py\"\nKeyError: 3\n", "/in/mine");
    for (const int failed : {1, 2}) list.checks[failed].fail(crash);

    const std::string text = checklist_text(list, false);
    CHECK(text.starts_with("ok   starts: persistent\nFAIL wins\nFAIL ties\n--   takes a seed: not tried\n"));
    CHECK(mentions(text, "FAIL ties (fault: crash)\n  exited with status 1; its log says: KeyError: 3\n"));
    CHECK((mentions(text, "    File \"bot.py\"\n") && text.find("> S") == text.rfind("> S")));

    const Json row = parse_json(checklist_json(list)).at("checks").at(1);
    CHECK(dump(row.at("report")) == dump(json_of(crash)));
    CHECK(dump(json_of(fault_report_from(row.at("report")))) == dump(json_of(crash)));
    CHECK(mentions(class_csv({list}), "\nmine,false,win,crash,"));
}
