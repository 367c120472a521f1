#include "referee/arena/members.hpp"

#include <utf8proc.h>

#include "base/unicode.hpp"
#include "bots/house/names.hpp"
#include "brackets/seeds.hpp"
#include "protocol/text.hpp"
#include "referee/arena/refusal.hpp"
#include "referee/arena/status.hpp"
#include "referee/entries/entry.hpp"

namespace arbitro::arena {
namespace {

constexpr std::size_t max_name_columns = 80;
constexpr Moment hour = 3600;
constexpr std::string_view member_query =
    "SELECT id, name, key_hash ISNULL, joined, active, platform_id FROM members WHERE ";

Member member_at(const Statement& row) {
    return {row.number(0), std::string(row.text(1)),        row.number(2) != 0,
            row.number(3), static_cast<int>(row.number(4)), std::string(row.text(5))};
}

template <typename Value>
std::optional<Member> member_where(const Reading& db, const char* condition, const Value& value) {
    Statement row = db.query(std::string(member_query) + condition, value);
    return row.step() ? std::optional(member_at(row)) : std::nullopt;
}

}  // namespace

std::string likeness_of(const std::string& name) {
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> folded(
        utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(name.c_str())), std::free);
    std::string likeness = folded ? reinterpret_cast<const char*>(folded.get()) : name;
    std::erase(likeness, ' ');
    return likeness;
}

std::string member_name(std::string_view given) {
    std::string name(trim(given));
    if (name.size() > max_name_bytes || display_width(name) > max_name_columns || printable(name) != name ||
        likeness_of(name).empty()) {
        throw Refusal(400,
                      {"{} cannot be a name: write 1 to {} characters, with no control character",
                       "{} no vale como nombre: escribe de 1 a {} caracteres, sin caracteres de control"},
                      quote(name, 50), max_name_columns);
    }
    if (likeness_of(name).starts_with("house:") || name == examiner_name) {
        throw Refusal(400,
                      {"{} is kept for the referee's own bots; choose another name",
                       "{} está reservado para los bots del árbitro; elige otro nombre"},
                      quote(name));
    }
    return composed(name);
}

Invitation invite(Writing& db, std::string_view name, const std::string& platform_id) {
    Invitation invitation{member_name(name), random_seed(), platform_id};
    if (const std::optional<Member> holder = member_named(db, invitation.name)) {
        throw Refusal(409,
                      {"{} is a member already; give them a new link from their page, or invite a namesake by a "
                       "name that tells them apart",
                       "{} ya participa; dale otro enlace desde su página o, si es otra persona, invítala con un "
                       "nombre que las distinga"},
                      quote(holder->name));
    }
    db.change("INSERT INTO members (name, likeness, key_hash, joined, platform_id) VALUES (?, ?, ?, ?, ?)",
              invitation.name, likeness_of(invitation.name), sha256(invitation.key), present(), platform_id);
    return invitation;
}

Invitation give_new_key(Writing& db, const Member& member) {
    Invitation invitation{member.name, random_seed(), member.platform_id};
    db.change("UPDATE members SET key_hash = ?, platform_id = ? WHERE id = ?", sha256(invitation.key),
              member.platform_id, member.id);
    return invitation;
}

Invitation invite_organiser(Writing& db) {
    Invitation invitation{"organiser", random_seed()};
    db.put_note("organiser", sha256(invitation.key));
    return invitation;
}

Invitation join(const Settings& settings, Writing& db, std::string_view name) {
    if (status_of(settings, db) == Status::closed) require_open(settings, db);
    const std::string wanted = member_name(name);
    if (wanted.find_first_of("<>") != std::string::npos)
        throw Refusal(400,
                      {"a name cannot hold < or >; choose another", "un nombre no puede llevar < ni >; elige otro"});
    if (const std::optional<Member> holder = member_named(db, wanted)) {
        throw Refusal(409,
                      {"{} is a member already. If that is you, ask the organiser for a new link, which keeps your "
                       "versions; if not, choose another name",
                       "{} ya participa. Si eres tú, pide otro enlace a quien organiza la arena, y conservarás tus "
                       "versiones; si no, elige otro nombre"},
                      quote(holder->name));
    }
    if (db.number("SELECT count(key_hash) FROM members") >= settings.limits.members) {
        throw Refusal(409, {"the arena is full; ask its organiser for a link",
                            "la arena está llena; pide un enlace a quien la organiza"});
    }
    return invite(db, wanted);
}

void remove_member(Writing& db, const Member& member) {
    db.change("DELETE FROM members WHERE id = ?", member.id);
}

void seat_house_bots(Writing& db, const Variant& variant) {
    for (const std::string_view bot : house_bot_names) {
        const std::string name = "house:" + std::string(bot);
        if (member_named(db, name) || !(variant.is_small() || plays_every_board(bot))) continue;
        const Id member =
            db.insert("INSERT INTO members (name, likeness, joined, active, active_since) VALUES (?1, ?1, ?2, 1, ?2)",
                      name, present());
        db.change(
            "INSERT INTO versions (member, number, file, bytes, time, seed, status)"
            " VALUES (?, 1, '', 0, ?, ?, 'accepted')",
            member, present(), random_seed());
    }
}

bool is_organisers_key(const Reading& db, std::string_view key) {
    return db.note("organiser") == sha256(key);
}

std::optional<Member> member_with_key(const Reading& db, std::string_view key) {
    return member_where(db, "key_hash = ?", sha256(key));
}

std::optional<Member> member_named(const Reading& db, const std::string& name) {
    return member_where(db, "likeness = ?", likeness_of(name));
}

std::optional<Member> member_numbered(const Reading& db, Id id) {
    return member_where(db, "id = ?", id);
}

std::vector<Member> all_members(const Reading& db) {
    std::vector<Member> members;
    for (Statement row = db.query(std::string(member_query) + "key_hash NOTNULL ORDER BY likeness"); row.step();)
        members.push_back(member_at(row));
    return members;
}

Quota Quota::of_uploads(const Limits& limits) {
    return {"upload",
            limits.uploads_per_hour,
            {"the limit is {} uploads an hour; try again in {} min",
             "el límite es de {} envíos por hora; vuelve a intentarlo en {} min"}};
}

Quota Quota::of_challenges(const Limits& limits) {
    return {"challenge",
            limits.challenges_per_hour,
            {"the limit is {} challenges an hour; try again in {} min",
             "el límite es de {} retos por hora; vuelve a intentarlo en {} min"}};
}

std::int64_t Quota::left(const Reading& db, Id member) const {
    const std::int64_t used = db.number("SELECT count(*) FROM requests WHERE member = ? AND kind = ? AND time > ?",
                                        member, kind, present() - hour);
    return std::max<std::int64_t>(per_hour - used, 0);
}

void Quota::require(const Reading& db, Id member) const {
    const Moment oldest_that_counts =
        db.number("SELECT time FROM requests WHERE member = ? AND kind = ? ORDER BY time DESC LIMIT 1 OFFSET ?", member,
                  kind, per_hour - 1);
    const Moment wait = oldest_that_counts + hour - present();
    if (wait <= 0) return;
    throw Refusal(429, refusal, per_hour, (wait + 59) / 60).retry_in(wait);
}

void Quota::spend(Writing& db, Id member) const {
    require(db, member);
    db.change("DELETE FROM requests WHERE member = ? AND time <= ?", member, present() - hour);
    db.change("INSERT INTO requests VALUES (?, ?, ?)", member, kind, present());
}

}  // namespace arbitro::arena
