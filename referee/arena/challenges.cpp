#include "referee/arena/challenges.hpp"

#include "brackets/seeds.hpp"
#include "protocol/text.hpp"
#include "referee/arena/refusal.hpp"
#include "referee/arena/status.hpp"

namespace arbitro::arena {
namespace {

constexpr int kept_challenges = 50;

std::string challenge_query(std::string_view long_columns, std::string_view condition) {
    return fmt::format(
        "SELECT challenges.id, challenger, opponent, a.name, b.name, challenger_version, opponent_version, time, seed,"
        " planned, finished, won, lost, tied, detail, {} FROM challenges"
        " JOIN members a ON a.id = challenger JOIN members b ON b.id = opponent WHERE {}"
        " ORDER BY challenges.id DESC LIMIT {}",
        long_columns, condition, kept_challenges);
}

Challenge challenge_at(const Statement& row) {
    const auto text = [&](int column) { return std::string(row.text(column)); };
    return {.id = row.number(0),
            .members = {row.number(1), row.number(2)},
            .names = {text(3), text(4)},
            .versions = {row.number(5), row.number(6)},
            .time = row.number(7),
            .seed = text(8),
            .planned = static_cast<int>(row.number(9)),
            .finished = row.number(10) != 0,
            .wins = {row.number(11), row.number(12)},
            .ties = row.number(13),
            .detail = text(14),
            .games = text(15),
            .failures = text(16)};
}

}  // namespace

Id add_challenge(const Settings& settings, Writing& db, const Member& challenger, const std::string& opponent) {
    require_open(settings, db);
    const std::optional<Member> rival = member_named(db, opponent);
    if (!rival || rival->active == 0) {
        throw Refusal(404,
                      {"{} has no active bot; choose a name from the ladder, or a house bot such as house:deep",
                       "{} no tiene un bot activo; elige un nombre de la clasificación, o un bot como house:deep"},
                      quote(opponent, 50));
    }
    if (rival->id == challenger.id)
        throw Refusal(400, {"that is your own bot; choose another", "ese es tu propio bot; elige otro"});
    if (challenger.active == 0) {
        throw Refusal(409, {"you have no active bot; send a version that passes first",
                            "no tienes un bot activo; envía antes una versión que pase las pruebas"});
    }
    if (db.number("SELECT count(*) FROM challenges WHERE challenger = ? AND NOT finished", challenger.id) >=
        kept_challenges) {
        throw Refusal(429, {"too many of your challenges are waiting; try again when one has been played",
                            "tienes demasiados retos en espera; vuelve cuando se haya jugado alguno"})
            .retry_in(10);
    }
    Quota::of_challenges(settings.limits).spend(db, challenger.id);
    db.change(
        "DELETE FROM challenges WHERE finished AND id IN"
        " (SELECT id FROM challenges WHERE challenger = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        challenger.id, kept_challenges - 1);
    return db.insert(
        "INSERT INTO challenges (challenger, challenger_version, opponent, opponent_version, time, seed, planned)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        challenger.id, challenger.active, rival->id, rival->active, present(), random_seed(),
        settings.limits.challenge_games);
}

void record(Writing& db, const Challenge& challenge) {
    db.change(
        "UPDATE challenges SET finished = ?, won = ?, lost = ?, tied = ?, detail = ?, games = ?, failures = ?"
        " WHERE id = ?",
        challenge.finished ? 1 : 0, challenge.wins[0], challenge.wins[1], challenge.ties, challenge.detail,
        challenge.games, challenge.failures, challenge.id);
}

std::optional<Challenge> challenge_numbered(const Reading& db, Id id) {
    Statement row = db.query(challenge_query("games, failures", "challenges.id = ?"), id);
    return row.step() ? std::optional(challenge_at(row)) : std::nullopt;
}

std::vector<Challenge> latest_challenges(const Reading& db, std::optional<Id> member) {
    Statement row = member ? db.query(challenge_query("'', ''", "challenger = ?1 OR opponent = ?1"), *member)
                           : db.query(challenge_query("'', ''", "TRUE"));
    std::vector<Challenge> challenges;
    while (row.step()) challenges.push_back(challenge_at(row));
    return challenges;
}

}  // namespace arbitro::arena
