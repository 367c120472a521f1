#include "referee/arena/ladder.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "referee/arena/status.hpp"

namespace arbitro::arena {

std::vector<Rung> ladder_of(const Settings& settings, const Reading& db) {
    std::vector<Rung> ladder;
    Statement row = db.query(R"(
        SELECT member, name, key_hash ISNULL, versions.id, number, active_since, games, sum, squares, cubes
        FROM members CROSS JOIN versions ON member = members.id AND number = active
        ORDER BY games = 0, CAST(sum AS REAL) / games, versions.id)");
    while (row.step()) {
        Rung rung{row.number(0),
                  std::string(row.text(1)),
                  row.number(2) != 0,
                  row.number(3),
                  static_cast<int>(row.number(4)),
                  row.number(5),
                  {row.number(6), row.number(7), row.number(8), row.number(9)}};
        if (!rung.house || std::ranges::count(settings.house, rung.name) > 0) ladder.push_back(std::move(rung));
    }
    return ladder;
}

bool needs_games(const Limits& limits, const std::vector<Rung>& ladder, std::size_t index) {
    const Scores& scores = ladder[index].scores;
    if (scores.games < limits.first_games) return true;
    if (scores.games >= limits.most_games) return false;
    const auto overlaps = [&, own = scores.interval().value()](std::size_t other) {
        const auto theirs = other < ladder.size() ? ladder[other].scores.interval() : std::nullopt;
        return theirs && (*theirs)[0] <= own[1] && own[0] <= (*theirs)[1];
    };
    return (index > 0 && overlaps(index - 1)) || overlaps(index + 1);
}

int rank_of(const Settings& settings, const Reading& db, Id member) {
    int rank = 0;
    for (const Rung& rung : ladder_of(settings, db)) {
        if (!rung.scores.interval()) continue;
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
        if (!rung.scores.interval()) continue;
        Json row{{"rank", rows.size() + 1}, {"name", rung.name}, {"version", rung.number}};
        row.update(scores_json(rung.scores));
        row["exhibition"] = rung.house;
        row["since"] = rung.since;
        rows.push_back(std::move(row));
    }
    return {{"name", settings.name}, {"status", name_of(status_of(settings, db))}, {"standings", std::move(rows)}};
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
