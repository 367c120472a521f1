#include "referee/arena/ladder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "referee/arena/members.hpp"
#include "referee/arena/status.hpp"
#include "referee/arena/versions.hpp"
#include "results/json.hpp"

namespace arbitro::arena {

std::vector<Rung> ladder_of(const Settings& settings, const Reading& db) {
    std::vector<Rung> ladder;
    Statement row = db.query(R"(
        SELECT member, name, key_hash ISNULL, versions.id, number, active_since, games, sum, squares, cubes,
            figures, placed
        FROM members CROSS JOIN versions ON member = members.id AND number = active
        ORDER BY games = 0, CAST(sum AS REAL) / games, versions.id)");
    while (row.step()) {
        Rung rung{
            row.number(0), std::string(row.text(1)), row.number(2) != 0, row.number(3), static_cast<int>(row.number(4)),
            row.number(5), tally_at(row, 6),         row.number(11) != 0};
        if (!rung.house || std::ranges::count(settings.house, rung.name) > 0) ladder.push_back(std::move(rung));
    }
    const std::optional<std::string> closing =
        status_of(settings, db) == Status::closed ? db.note("closing_ladder") : std::nullopt;
    if (!closing) return ladder;
    std::vector<Rung> settled;
    for (const Json& result : parse_json(*closing)) {
        const auto rung = std::ranges::find(ladder, result.at("name").get<std::string>(), &Rung::name);
        if (rung != ladder.end()) settled.emplace_back(*rung).tally = exam_figures_from(result);
    }
    return settled;
}

std::weak_ordering compare(const Scores& first, const Scores& second) {
    const auto is_below = [](const Scores& low, const Scores& high) {
        const double reach = std::hypot((*low.interval())[1] - *low.mean(), *high.mean() - (*high.interval())[0]);
        return *high.mean() - *low.mean() > reach;
    };
    return is_below(second, first) <=> is_below(first, second);
}

bool needs_games(const Settings& settings, const std::vector<Rung>& ladder, std::size_t index) {
    const Limits& limits = settings.limits;
    const Scores& scores = ladder[index].tally.scores;
    if (end_of_exam(settings.rules, ladder[index].tally) != ExamEnd::none) return false;
    if (scores.games < std::clamp(usual_exam_games, limits.first_games, limits.most_games)) return true;
    if (scores.games >= limits.most_games) return false;
    const auto overlaps = [&, own = scores.interval().value()](std::size_t other) {
        const auto theirs = other < ladder.size() ? ladder[other].tally.scores.interval() : std::nullopt;
        return theirs && (*theirs)[0] <= own[1] && own[0] <= (*theirs)[1];
    };
    return (index > 0 && overlaps(index - 1)) || overlaps(index + 1);
}

int rank_of(const Settings& settings, const Reading& db, Id member) {
    int rank = 0;
    for (const Rung& rung : ladder_of(settings, db)) {
        if (!rung.tally.scores.interval()) continue;
        ++rank;
        if (rung.member == member) return rank;
    }
    return 0;
}

Json scores_json(const Scores& scores) {
    const auto mean = scores.mean();
    const auto interval = scores.interval();
    return {{"score", mean ? Json(*mean) : Json()},
            {"score_interval", interval ? Json(*interval) : Json()},
            {"games", scores.games}};
}

Json ladder_json(const Settings& settings, const Reading& db) {
    Json rows = Json::array();
    for (const Rung& rung : ladder_of(settings, db)) {
        if (!rung.tally.scores.interval()) continue;
        Json row{{"rank", rows.size() + 1}, {"name", rung.name}, {"version", rung.number}};
        row.update(scores_json(rung.tally.scores));
        row["exhibition"] = rung.house;
        row["since"] = rung.since;
        rows.push_back(std::move(row));
    }
    return {{"name", settings.name},
            {"status", name_of(status_of(settings, db))},
            {"provisional", !is_settled(settings, db)},
            {"standings", std::move(rows)}};
}

Table ladder_table(const Settings& settings, const Reading& db, const std::map<std::string, std::string>& marks) {
    std::vector<Table::Column> columns{
        {"rank", true},  {"name"}, {"version", true}, {"score", true}, {"score_low", true}, {"score_high", true},
        {"games", true}, {"id"}};
    if (!marks.empty()) columns.push_back({is_settled(settings, db) ? "mark" : "provisional_mark", true});
    Table table(std::move(columns));
    const auto add = [&](std::vector<std::string> cells, const Member& member) {
        cells.push_back(member.platform_id);
        if (!marks.empty()) cells.push_back(marks.contains(member.name) ? marks.at(member.name) : "");
        table.add_row(std::move(cells));
    };
    const auto figure = [](double score) { return fmt::format("{:.4f}", score); };
    std::set<Id> shown;
    for (const Rung& rung : ladder_of(settings, db)) {
        const Scores& scores = rung.tally.scores;
        const auto interval = scores.interval();
        if (!interval) continue;
        shown.insert(rung.member);
        add({std::to_string(shown.size()), rung.name, std::to_string(rung.number), figure(*scores.mean()),
             figure((*interval)[0]), figure((*interval)[1]), std::to_string(scores.games)},
            member_numbered(db, rung.member).value());
    }
    for (const Member& member : all_members(db)) {
        if (!shown.contains(member.id)) add({"", member.name, "", "", "", "", "0"}, member);
    }
    return table;
}

Json history_json(const Reading& db) {
    Json members = Json::array();
    for (const Member& member : all_members(db)) {
        Json points = Json::array();
        Statement row =
            db.query("SELECT time, version, games, sum FROM history WHERE member = ? ORDER BY id", member.id);
        while (row.step()) {
            if (const std::optional<double> score = Scores{row.number(2), row.number(3)}.mean())
                points.push_back({{"time", row.number(0)}, {"version", row.number(1)}, {"score", *score}});
        }
        if (!points.empty()) members.push_back({{"name", member.name}, {"points", std::move(points)}});
    }
    return {{"history", std::move(members)}};
}

}  // namespace arbitro::arena
