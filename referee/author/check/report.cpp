#include "referee/author/check/report.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "base/table.hpp"
#include "protocol/text.hpp"
#include "results/json.hpp"

namespace arbitro {
namespace {

using State = Check::State;

std::string fault_name(const Check& check) {
    return check.report && check.report->kind ? std::string(name_of(*check.report->kind)) : "";
}

std::string failure_text(const Check& check, bool with_evidence, bool colour) {
    const std::string fault = fault_name(check);
    const std::string heading = "FAIL " + check.title + (fault.empty() ? "" : " (fault: " + fault + ')');
    return fmt::format("\n{}\n  {}\n{}{}", inked(heading, Ink::red, colour), check.detail, check.advice,
                       with_evidence ? evidence_text(*check.report) : "");
}

Json text_or_null(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json json_of_checks(const Checklist& list) {
    Json checks = Json::array();
    for (const Check& check : list.checks) {
        const FaultReport report = check.report.value_or(FaultReport());
        checks.push_back(json_of(check));
        checks.back().update({{"fault", text_or_null(fault_name(check))},
                              {"transcript", text_or_null(report.dialogue)},
                              {"log", text_or_null(report.log)},
                              {"report", check.report ? json_of(report) : Json()}});
    }
    return checks;
}

Table check_rows() {
    return Table({{"name"}, {"ok"}, {"check"}, {"fault"}, {"detail"}});
}

void add_check_row(Table& table, const Checklist& list, const Check& check) {
    table.add_row(
        {list.entrant, check.state == State::passed ? "true" : "false", check.name, fault_name(check), check.detail});
}

}  // namespace

std::string checklist_text(const Checklist& list, bool colour) {
    std::string out;
    std::string evidence;
    std::set<std::string> told;
    for (const Check& check : list.checks) {
        if (check.state == State::passed) {
            out += inked("ok   ", Ink::green, colour) + check.title;
            if (!check.detail.empty()) out += inked(": " + check.detail, Ink::dim, colour);
        } else if (check.state == State::skipped) {
            out += inked("--   " + check.title + ": not tried", Ink::dim, colour);
        } else {
            out += inked("FAIL " + check.title, Ink::red, colour);
            evidence += failure_text(check, told.insert(check.detail).second, colour);
        }
        out += '\n';
    }
    const std::string verdict = list.first_failure() != nullptr ? " is not ready to enter." : " passed every check.";
    return out + evidence + '\n' + inked(list.entrant + verdict, Ink::bold, colour) + '\n';
}

std::string checklist_json(const Checklist& list) {
    return dump({{"ok", list.first_failure() == nullptr}, {"checks", json_of_checks(list)}}) + '\n';
}

std::string checklist_csv(const Checklist& list) {
    Table table = check_rows();
    for (const Check& check : list.checks) add_check_row(table, list, check);
    return table.csv();
}

std::string class_text(const std::vector<Checklist>& lists, bool colour) {
    Table table({{"Entrant"}, {"Result"}, {"Check"}, {"Detail"}});
    int passed = 0;
    for (const Checklist& list : lists) {
        if (const Check* failure = list.first_failure()) {
            table.add_row({list.entrant, "FAIL", failure->name, failure->detail}, Ink::red);
        } else {
            table.add_row({list.entrant, "ok", "", ""});
            ++passed;
        }
    }
    const bool all = passed == std::ssize(lists);
    return fmt::format("{}\n{} of {} passed.{}\n", table.text(colour), passed, lists.size(),
                       all ? "" : " Check one alone to see its dialogue and its log.");
}

std::string class_json(const std::vector<Checklist>& lists) {
    Json rows = Json::array();
    bool all = true;
    for (const Checklist& list : lists) {
        const Check* failure = list.first_failure();
        all &= failure == nullptr;
        rows.push_back({{"name", list.entrant},
                        {"ok", failure == nullptr},
                        {"detail", failure != nullptr ? failure->detail : ""},
                        {"checks", json_of_checks(list)}});
    }
    return dump({{"ok", all}, {"checks", std::move(rows)}}) + '\n';
}

std::string class_csv(const std::vector<Checklist>& lists) {
    Table table = check_rows();
    for (const Checklist& list : lists) {
        const Check* failure = list.first_failure();
        add_check_row(table, list, failure != nullptr ? *failure : Check{.state = State::passed, .detail = ""});
    }
    return table.csv();
}

}  // namespace arbitro
