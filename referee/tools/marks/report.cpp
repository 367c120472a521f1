#include "referee/tools/marks/report.hpp"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "base/json.hpp"
#include "base/table.hpp"
#include "protocol/text.hpp"

namespace arbitro::marks {
namespace {

std::string figure(std::optional<double> number, int decimals) {
    return number ? fmt::format("{:.{}f}", *number, decimals) : "";
}

std::optional<double> end_of(const std::optional<std::array<double, 2>>& interval, int end) {
    return interval ? std::optional((*interval)[end]) : std::nullopt;
}

std::string leads_text(const Mark& mark) {
    std::vector<std::string> texts;
    for (const Lead& lead : mark.leads) {
        std::string& text = texts.emplace_back(lead.kind);
        if (!lead.others.empty()) text += fmt::format(" with {}", fmt::join(lead.others, ", "));
        if (lead.more > 0) text += fmt::format(" and {} more", lead.more);
    }
    return fmt::to_string(fmt::join(texts, "; "));
}

/// Each cause once, with all who suffer from it.
std::string faults_text(std::span<const Mark> marks, const Language& language) {
    std::map<std::string, std::string> by_cause;
    for (const Mark& mark : marks) {
        if (!mark.evidence) continue;
        std::string& lines = by_cause[language(mark.evidence->diagnosis().cause)];
        lines += "  " + printable(mark.name() + ": " + mark.evidence->fault.detail) + '\n';
        if (const std::string line = mark.evidence->last_log_line(); !line.empty()) lines += "      " + line + '\n';
    }
    std::string text;
    for (const auto& [cause, lines] : by_cause) text += fmt::format("{}\n{}\n", cause, lines);
    return text;
}

template <typename Value>
Json or_null(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

Json json_of_evidence(const Evidence& evidence, const Language& language) {
    const Diagnosis diagnosis = evidence.diagnosis();
    return {{"kind", name_of(evidence.fault.kind)},
            {"detail", evidence.fault.detail},
            {"game", evidence.game > 0 ? Json(evidence.game) : Json()},
            {"log", evidence.last_log_line()},
            {"cause", language(diagnosis.cause)},
            {"cure", language(diagnosis.cure)}};
}

}  // namespace

std::vector<std::string> report_cells(const Mark& mark, const Language& language) {
    const Standing& row = mark.standing;
    const std::optional<Evidence>& evidence = mark.evidence;
    return {mark.name(),
            mark.entrant->id.value_or(""),
            figure(mark.mark, 2),
            figure(end_of(mark.interval, 0), 2),
            figure(end_of(mark.interval, 1), 2),
            figure(row.score(), 4),
            figure(end_of(row.score_interval(), 0), 4),
            figure(end_of(row.score_interval(), 1), 4),
            mark.entrant->late ? "true" : "false",
            std::to_string(row.tally.forfeited),
            std::string(evidence ? name_of(evidence->fault.kind) : ""),
            evidence    ? evidence->fault.detail
            : mark.mark ? ""
                        : "withdrawn",
            evidence ? evidence->last_log_line() : "",
            leads_text(mark),
            mark.entrant->real_name ? mark.entrant->name : "",
            evidence ? language(evidence->diagnosis().cause) : "",
            evidence ? language(evidence->diagnosis().cure) : ""};
}

std::string marks_table(std::span<const Mark> marks, const Scale& scale, const Language& language, bool colour) {
    Table table({{"Name"},
                 {"Id"},
                 {"Mark", true},
                 {"95%", true},
                 {"Score", true},
                 {"95%", true},
                 {"Late"},
                 {"Forfeits", true},
                 {"Fault"},
                 {"Warnings"}});
    const auto range = [](const std::optional<std::array<double, 2>>& ends, int decimals) {
        return ends ? figure((*ends)[0], decimals) + "–" + figure((*ends)[1], decimals) : "";
    };
    for (const Mark& mark : marks) {
        const Standing& row = mark.standing;
        std::set<std::string_view> kinds;
        for (const Lead& lead : mark.leads) kinds.insert(lead.kind);
        table.add_row(
            {mark.name(), mark.entrant->id.value_or(""), mark.mark ? figure(mark.mark, 2) : "withdrawn",
             range(mark.interval, 1), figure(row.score(), 3), range(row.score_interval(), 2),
             mark.entrant->late ? "late" : "", row.tally.forfeited > 0 ? std::to_string(row.tally.forfeited) : "",
             std::string(mark.evidence ? name_of(mark.evidence->fault.kind) : ""),
             fmt::to_string(fmt::join(kinds, ", "))},
            mark.evidence ? Ink::red : Ink::plain);
    }
    return fmt::format(
        "{}\n{}A score of {} earns 0, {:.3f} (house:consistent) earns {}, and {:.3f} (house:deep) earns {}.\n",
        table.text(colour), faults_text(marks, language), scale.limit, scale.consistent.score, scale.grading.pass,
        scale.deep.score, scale.grading.top);
}

std::string marks_csv(std::span<const Mark> marks, const Language& language) {
    std::vector<Table::Column> columns;
    columns.reserve(report_columns.size());
    for (const ReportColumn& column : report_columns) columns.push_back({column.heading, column.decimals >= 0});
    Table table(columns);
    for (const Mark& mark : marks) table.add_row(report_cells(mark, language));
    return table.csv();
}

std::string marks_json(std::span<const Mark> marks, const Scale& scale, const Language& language) {
    Json rows = Json::array();
    for (const Mark& mark : marks) {
        Json warnings = Json::array();
        for (const Lead& lead : mark.leads) {
            warnings.push_back({{"kind", lead.kind}, {"others", lead.others}, {"more", lead.more}});
        }
        rows.push_back({{"name", mark.name()},
                        {"id", or_null(mark.entrant->id)},
                        {"mark", or_null(mark.mark)},
                        {"mark_interval", or_null(mark.interval)},
                        {"score", or_null(mark.standing.score())},
                        {"score_interval", or_null(mark.standing.score_interval())},
                        {"late", mark.entrant->late},
                        {"forfeits", mark.standing.tally.forfeited},
                        {"fault", mark.evidence ? json_of_evidence(*mark.evidence, language) : Json()},
                        {"warnings", std::move(warnings)},
                        {"pseudonym", mark.entrant->real_name ? Json(mark.entrant->name) : Json()}});
    }
    const Json anchors{{"top", scale.grading.top},
                       {"pass", scale.grading.pass},
                       {"late_penalty", scale.grading.late_penalty},
                       {"top_score", scale.deep.score},
                       {"pass_score", scale.consistent.score},
                       {"zero_score", scale.limit}};
    return dump({{"marks", std::move(rows)}, {"scale", anchors}}) + '\n';
}

}  // namespace arbitro::marks
