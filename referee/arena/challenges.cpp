#include "referee/arena/challenges.hpp"

#include "base/text.hpp"
#include "brackets/seeds.hpp"
#include "protocol/text.hpp"
#include "referee/arena/refusal.hpp"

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
    const auto name = [&](int player) {
        return text(3 + player) + (row.number(1) == row.number(2) ? fmt::format(" v{}", row.number(5 + player)) : "");
    };
    return {.id = row.number(0),
            .members = {row.number(1), row.number(2)},
            .names = {name(0), name(1)},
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

Version rival_named(const Reading& db, const std::string& name) {
    const std::optional<Member> rival = member_named(db, name);
    if (!rival || rival->active == 0) {
        throw Refusal(404,
                      {"{} has no active bot; choose a name from the ladder, or a house bot such as house:deep",
                       "{} no tiene un bot activo; elige un nombre de la clasificación, o un bot como house:deep"},
                      quote(name, 50));
    }
    return version_of(db, rival->id, rival->active).value();
}

Id add_challenge(const Settings& settings, Writing& db, const Member& challenger, const Version& rival) {
    if (rival.member == challenger.id && rival.number == challenger.active) {
        throw Refusal(400, {"that is your own active bot; choose another, or another of your versions",
                            "ese es tu propio bot activo; elige otro, u otra de tus versiones"});
    }
    if (rival.state != Version::State::accepted) {
        throw Refusal(409, {"only a version that has passed can play; choose another",
                            "solo puede jugar una versión que haya pasado las pruebas; elige otra"});
    }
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
        challenger.id, challenger.active, rival.member, rival.number, present(), random_seed(),
        settings.limits.challenge_games);
}

void record(Writing& db, const Challenge& challenge) {
    db.change(
        "UPDATE challenges SET finished = ?, won = ?, lost = ?, tied = ?, detail = ?, games = ?, failures = ?"
        " WHERE id = ?",
        challenge.finished ? 1 : 0, challenge.wins[0], challenge.wins[1], challenge.ties, challenge.detail,
        challenge.games, challenge.failures, challenge.id);
    for (const int player : {0, 1}) {
        db.change("UPDATE versions SET faulted_in = ? WHERE member = ? AND number = ? AND json_extract(?, ?) NOTNULL",
                  challenge.id, challenge.members[player], challenge.versions[player], challenge.failures,
                  std::string_view(player == 0 ? "$[0]" : "$[1]"));
    }
}

void add_to_log(Writing& db, Id challenge, int player, std::string_view text) {
    const std::string log = excerpt(log_of(db, challenge, player).append(text), 40);
    db.change("REPLACE INTO challenge_logs SELECT id, ?, ? FROM challenges WHERE id = ?", player, log, challenge);
}

std::string log_of(const Reading& db, Id challenge, int player) {
    Statement row = db.query("SELECT log FROM challenge_logs WHERE challenge = ? AND player = ?", challenge, player);
    return row.step() ? std::string(row.text(0)) : "";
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
