#include "referee/classroom/report.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "base/json.hpp"
#include "base/json_values.hpp"
#include "base/table.hpp"
#include "protocol/text.hpp"

namespace arbitro::classroom {
namespace {

std::string figure(std::optional<double> number, int decimals) {
    return number ? fmt::format("{:.{}f}", *number, decimals) : "";
}

std::optional<double> end_of(const std::optional<std::array<double, 2>>& interval, int end) {
    return interval ? std::optional((*interval)[end]) : std::nullopt;
}

std::string warnings_text(const Mark& mark) {
    std::vector<std::string> texts;
    for (const OwnWarning& own : mark.warnings) {
        std::string& text = texts.emplace_back(own.kind);
        if (!own.others.empty()) text += fmt::format(" with {}", fmt::join(own.others, ", "));
        if (own.more > 0) text += fmt::format(" and {} more", own.more);
    }
    return fmt::to_string(fmt::join(texts, "; "));
}

/// Each cause once, with all who suffer from it.
std::string faults_text(std::span<const Mark> marks, const Language& language) {
    std::map<std::string, std::string> by_cause;
    for (const Mark& mark : marks) {
        if (!mark.fault) continue;
        std::string& lines = by_cause[language(mark.fault->diagnosis->cause)];
        lines += "  " + printable(mark.name() + ": " + mark.fault->detail) + '\n';
        if (const std::string line = mark.fault->last_log_line(); mark.fault->detail.find(line) == std::string::npos)
            lines += "      " + line + '\n';
    }
    std::string text;
    for (const auto& [cause, lines] : by_cause) text += fmt::format("{}\n{}\n", cause, lines);
    return text;
}

}  // namespace

std::vector<std::string> report_cells(const Mark& mark, const Language& language) {
    const Standing& row = mark.standing;
    const std::optional<FaultReport>& fault = mark.fault;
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
            std::string(fault ? name_of(*fault->kind) : ""),
            fault       ? fault->detail
            : mark.mark ? ""
                        : "withdrawn",
            fault ? fault->last_log_line() : "",
            warnings_text(mark),
            mark.entrant->real_name ? mark.entrant->name : "",
            fault ? language(fault->diagnosis->cause) : "",
            fault ? language(fault->diagnosis->cure) : ""};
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
        for (const OwnWarning& own : mark.warnings) kinds.insert(own.kind);
        table.add_row(
            {mark.name(), mark.entrant->id.value_or(""), mark.mark ? figure(mark.mark, 2) : "withdrawn",
             range(mark.interval, 1), figure(row.score(), 3), range(row.score_interval(), 2),
             mark.entrant->late ? "late" : "", row.tally.forfeited > 0 ? std::to_string(row.tally.forfeited) : "",
             std::string(mark.fault ? name_of(*mark.fault->kind) : ""), fmt::to_string(fmt::join(kinds, ", "))},
            mark.fault ? Ink::red : Ink::plain);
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
        for (const OwnWarning& own : mark.warnings) {
            warnings.push_back({{"kind", own.kind}, {"others", own.others}, {"more", own.more}});
        }
        rows.push_back({{"name", mark.name()},
                        {"id", or_null(mark.entrant->id)},
                        {"mark", or_null(mark.mark)},
                        {"mark_interval", or_null(mark.interval)},
                        {"score", or_null(mark.standing.score())},
                        {"score_interval", or_null(mark.standing.score_interval())},
                        {"late", mark.entrant->late},
                        {"forfeits", mark.standing.tally.forfeited},
                        {"fault", mark.fault ? json_of(*mark.fault, language) : Json()},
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

}  // namespace arbitro::classroom
