#include "referee/tools/check/report.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "base/table.hpp"
#include "protocol/text.hpp"
#include "results/json.hpp"

namespace arbitro {
namespace {

using State = Check::State;

/// With the middle left out of a long text: a compiler's first error comes first, and a crash's cause last.
std::string indented_excerpt(const std::string& text) {
    constexpr std::size_t at_each_end = 15;
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(printable_lines(line.substr(0, 300)));
    if (lines.size() > 2 * at_each_end + 1) {
        lines[at_each_end] = fmt::format("({} lines are left out)", lines.size() - 2 * at_each_end);
        lines.erase(lines.begin() + at_each_end + 1, lines.end() - at_each_end);
    }
    std::string out;
    for (const std::string& line : lines) out += "    " + line + '\n';
    return out;
}

/// A detail is clauses: what happened, then why. Each gets a line.
std::string clause_lines(std::string_view detail) {
    std::string out = "  ";
    bool quoted = false;
    for (std::size_t at = 0; at < detail.size(); ++at) {
        quoted ^= detail[at] == '"';
        out += detail[at];
        if (!quoted && detail.substr(at).starts_with("; ")) out += "\n ";
    }
    return out + '\n';
}

std::string evidence_for(const Check& check, bool with_transcript, bool colour) {
    std::string heading = "FAIL " + check.title;
    if (check.fault) heading += fmt::format(" (fault: {})", name_of(*check.fault));
    std::string out = '\n' + inked(heading, Ink::red, colour) + '\n' + clause_lines(check.detail);
    if (!check.expected.empty()) {
        out += "  It must first print these two lines, with a secret of its own:\n" + indented_excerpt(check.expected);
    }
    if (with_transcript && !check.transcript.empty()) {
        out += "  The dialogue (< from the bot, > to it):\n" + indented_excerpt(check.transcript);
    }
    if (with_transcript && !check.log.empty()) out += "  Its log:\n" + indented_excerpt(check.log);
    return out;
}

Json text_or_null(const std::string& text) {
    return text.empty() ? Json() : Json(printable_lines(text));
}

Json json_of_checks(const Checklist& list) {
    Json checks = Json::array();
    for (const Check& check : list.checks) {
        checks.push_back({{"name", check.name},
                          {"ok", check.state == State::passed},
                          {"detail", check.detail},
                          {"skipped", check.state == State::skipped},
                          {"fault", check.fault ? Json(name_of(*check.fault)) : Json()},
                          {"transcript", text_or_null(check.transcript)},
                          {"log", text_or_null(check.log)}});
    }
    return checks;
}

Table check_rows() {
    return Table({{"name"}, {"ok"}, {"check"}, {"fault"}, {"detail"}});
}

void add_check_row(Table& table, const Checklist& list, const Check& check) {
    table.add_row({list.entrant, check.state == State::passed ? "true" : "false", check.name,
                   std::string(check.fault ? name_of(*check.fault) : ""), check.detail});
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
            evidence += evidence_for(check, told.insert(check.detail).second, colour);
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
