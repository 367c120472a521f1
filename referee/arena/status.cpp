#include "referee/arena/status.hpp"

#include <nlohmann/json.hpp>

#include "referee/arena/refusal.hpp"

namespace arbitro::arena {

std::string_view name_of(Status status) {
    return status == Status::open ? "open" : status == Status::closed ? "closed" : "upcoming";
}

namespace {

std::pair<Moment, Status> latest_change(const Settings& settings, const Reading& db) {
    std::pair latest{std::numeric_limits<Moment>::min(), settings.opens ? Status::upcoming : Status::open};
    const auto consider = [&, now = present()](std::optional<Moment> time, Status status) {
        if (time && *time <= now && *time >= latest.first) latest = {*time, status};
    };
    consider(settings.opens, Status::open);
    consider(settings.closes, Status::closed);
    if (const std::optional<std::string> note = db.note("word")) {
        const Json word = parse_json(*note);
        const auto time = word.at("time").get<Moment>();
        if (time >= latest.first) return {time, word.at("closed") ? Status::closed : Status::open};
    }
    return latest;
}

}  // namespace

Status status_of(const Settings& settings, const Reading& db) {
    return latest_change(settings, db).second;
}

bool is_settled(const Settings& settings, const Reading& db) {
    const auto [since, status] = latest_change(settings, db);
    const std::optional<std::string> upgraded = db.note("upgraded");
    return status == Status::closed && (db.note("closing_ladder") || (upgraded && since <= std::stoll(*upgraded)));
}

void set_closed(const Settings& settings, Writing& db, bool closed) {
    if (closed && status_of(settings, db) == Status::closed) return;
    db.put_note("word", dump({{"closed", closed}, {"time", present()}}));
    set_closing_aside(db);
}

void set_closing_aside(Writing& db) {
    db.change("DELETE FROM notes WHERE name IN ('closing_seed', 'closing_ladder', 'upgraded')");
}

void require_open(const Settings& settings, const Reading& db) {
    const Status status = status_of(settings, db);
    if (status == Status::closed) {
        throw Refusal(409, {"the arena is closed; only its organiser can open it again",
                            "la arena está cerrada; solo quien la organiza puede reabrirla"});
    }
    if (status == Status::upcoming) {
        throw Refusal(409, {"the arena is not open yet; its page says when it opens",
                            "la arena aún no está abierta; su página dice cuándo abre"});
    }
}

}  // namespace arbitro::arena
