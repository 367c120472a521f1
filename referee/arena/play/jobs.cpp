#include "referee/arena/play/jobs.hpp"

#include <algorithm>

#include "referee/arena/ladder.hpp"
#include "referee/arena/status.hpp"

namespace arbitro::arena {

std::string_view name_of(Job::Kind kind) {
    return kind == Job::Kind::test ? "test" : kind == Job::Kind::challenge ? "challenge" : "refinement";
}

std::vector<Job> jobs_asked_for(const Reading& db) {
    std::vector<Job> jobs;
    const auto add = [&](Job::Kind kind, Statement row) {
        while (row.step()) {
            jobs.push_back({kind, row.number(0), row.number(1), std::string(row.text(2)),
                            static_cast<int>(row.number(3)), row.number(4)});
        }
    };
    add(Job::Kind::test, db.query(R"(
        SELECT versions.id, member, name, number, time FROM versions JOIN members ON members.id = member
        WHERE key_hash NOTNULL AND (status = 'waiting' OR status = 'accepted' AND (again OR NOT placed))
        ORDER BY +versions.id DESC)"));
    add(Job::Kind::challenge, db.query(R"(
        SELECT challenges.id, challenger, name, 0, time FROM challenges JOIN members ON members.id = challenger
        WHERE NOT finished ORDER BY challenges.id)"));
    return jobs;
}

std::vector<Job> refinements_due(const Settings& settings, const Reading& db) {
    if (status_of(settings, db) == Status::closed) return {};
    const std::vector<Rung> ladder = ladder_of(settings, db);
    std::vector<const Rung*> due;
    for (std::size_t index = 0; index < ladder.size(); ++index) {
        const Rung& rung = ladder[index];
        if ((rung.house || rung.placed) && needs_games(settings, ladder, index)) due.push_back(&rung);
    }
    std::ranges::stable_sort(
        due, {}, [](const Rung* rung) { return std::pair(rung->tally.microseconds, rung->tally.scores.games); });
    std::vector<Job> jobs;
    jobs.reserve(due.size());
    for (const Rung* rung : due)
        jobs.push_back({Job::Kind::refinement, rung->version, rung->member, rung->name, rung->number});
    return jobs;
}

std::set<Id> versions_in_use(const Reading& db) {
    std::set<Id> versions;
    Statement row = db.query(R"(
        SELECT id FROM versions WHERE status = 'waiting'
        UNION ALL SELECT versions.id FROM members CROSS JOIN versions ON member = members.id AND number = active
        UNION ALL SELECT versions.id FROM challenges CROSS JOIN versions
            ON member = challenger AND number = challenger_version OR member = opponent AND number = opponent_version
            WHERE NOT finished)");
    while (row.step()) versions.insert(row.number(0));
    return versions;
}

}  // namespace arbitro::arena
