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

std::optional<double> slowest_move(const Mark& mark) {
    return mark.tally.microseconds > 0 ? std::optional(static_cast<double>(mark.tally.slowest_microseconds) / 1000)
                                       : std::nullopt;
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
    const std::optional<FaultReport>& fault = mark.fault;
    return {mark.name(),
            mark.entrant.id.value_or(""),
            figure(mark.mark(), 2),
            figure(end_of(mark.grade.interval, 0), 2),
            figure(end_of(mark.grade.interval, 1), 2),
            figure(mark.tally.scores.mean(), 4),
            figure(end_of(mark.tally.scores.interval(), 0), 4),
            figure(end_of(mark.tally.scores.interval(), 1), 4),
            mark.entrant.late ? "true" : "false",
            std::to_string(mark.tally.forfeited),
            std::string(fault && fault->kind ? name_of(*fault->kind) : ""),
            fault         ? fault->detail
            : mark.mark() ? ""
                          : "withdrawn",
            fault ? fault->last_log_line() : "",
            warnings_text(mark),
            mark.entrant.real_name ? mark.entrant.name : "",
            fault ? language(fault->diagnosis->cause) : "",
            fault ? language(fault->diagnosis->cure) : "",
            std::to_string(mark.tally.scores.games),
            figure(mark.grade.quality, 2),
            std::to_string(mark.failed()),
            figure(slowest_move(mark), 0)};
}

std::string marks_table(std::span<const Mark> marks, const Scale& scale, const Language& language, bool colour) {
    Table table({{"Name"},
                 {"Id"},
                 {"Mark", true},
                 {"95%", true},
                 {"Score", true},
                 {"95%", true},
                 {"Late"},
                 {"Games", true},
                 {"Failed", true},
                 {"Fault"},
                 {"Warnings"}});
    const auto range = [](const std::optional<std::array<double, 2>>& ends, int decimals) {
        return ends ? figure((*ends)[0], decimals) + "–" + figure((*ends)[1], decimals) : "";
    };
    for (const Mark& mark : marks) {
        std::set<std::string_view> kinds;
        for (const OwnWarning& own : mark.warnings) kinds.insert(own.kind);
        table.add_row({mark.name(), mark.entrant.id.value_or(""), mark.mark() ? figure(mark.mark(), 2) : "withdrawn",
                       range(mark.grade.interval, 1), figure(mark.tally.scores.mean(), 3),
                       range(mark.tally.scores.interval(), 2), mark.entrant.late ? "late" : "",
                       std::to_string(mark.tally.scores.games), mark.failed() > 0 ? std::to_string(mark.failed()) : "",
                       std::string(mark.fault && mark.fault->kind ? name_of(*mark.fault->kind) : ""),
                       fmt::to_string(fmt::join(kinds, ", "))},
                      mark.fault ? Ink::red : Ink::plain);
    }
    std::vector<std::string> points;
    points.reserve(scale.points.size());
    for (const auto& [score, quality] : scale.points)
        points.push_back(fmt::format("{:.3f} earns {:.4g}", score, quality));
    return fmt::format(
        "{}\n{}A score of {}.{}\n", table.text(colour), faults_text(marks, language), fmt::join(points, ", "),
        scale.in_two_parts
            ? fmt::format("\nThat is over the solved games. Each 1% of games failed then takes off {}% of the mark.",
                          scale.marking.fault_weight)
            : "");
}

std::string marks_csv(std::span<const Mark> marks, const Language& language) {
    std::vector<Table::Column> columns;
    columns.reserve(report_columns.size());
    for (const ReportColumn& column : report_columns) columns.push_back({column.heading, column.decimals >= 0});
    Table table(columns);
    for (const Mark& mark : marks) table.add_row(report_cells(mark, language));
    return table.csv();
}

std::string marks_json(const MarkList& list, const Language& language) {
    const Scale& scale = list.scale;
    const std::vector<Mark>& marks = list.marks;
    Json rows = Json::array();
    for (const Mark& mark : marks) {
        Json warnings = Json::array();
        for (const OwnWarning& own : mark.warnings) {
            warnings.push_back({{"kind", own.kind}, {"others", own.others}, {"more", own.more}});
        }
        rows.push_back({{"name", mark.name()},
                        {"id", or_null(mark.entrant.id)},
                        {"mark", or_null(mark.mark())},
                        {"mark_interval", or_null(mark.grade.interval)},
                        {"score", or_null(mark.tally.scores.mean())},
                        {"score_interval", or_null(mark.tally.scores.interval())},
                        {"late", mark.entrant.late},
                        {"forfeits", mark.tally.forfeited},
                        {"fault", mark.fault ? json_of(*mark.fault, language) : Json()},
                        {"warnings", std::move(warnings)},
                        {"games", mark.tally.scores.games},
                        {"quality", mark.grade.quality ? Json(std::round(100 * *mark.grade.quality) / 100) : Json()},
                        {"failed", mark.failed()},
                        {"slowest_move_ms", or_null(slowest_move(mark))},
                        {"pseudonym", mark.entrant.real_name ? Json(mark.entrant.name) : Json()}});
    }
    const auto passing = std::ranges::find_if(scale.points.rbegin(), scale.points.rend(),
                                              [&](const auto& point) { return point[1] >= scale.pass; });
    const Json anchors{{"top", scale.top},
                       {"pass", scale.pass},
                       {"late_penalty", scale.late_penalty},
                       {"top_score", scale.points.front()[0]},
                       {"pass_score", passing != scale.points.rend() ? (*passing)[0] : 0},
                       {"zero_score", scale.points.back()[0]},
                       {"fault_weight", scale.in_two_parts ? scale.marking.fault_weight : 0},
                       {"points", scale.points}};
    return dump({{"marks", std::move(rows)}, {"scale", anchors}, {"provisional", list.games == 0}}) + '\n';
}

}  // namespace arbitro::classroom
