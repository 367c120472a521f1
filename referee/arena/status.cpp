#include "referee/arena/status.hpp"

#include <nlohmann/json.hpp>

#include "referee/arena/refusal.hpp"

namespace arbitro::arena {

std::string_view name_of(Status status) {
    return status == Status::open ? "open" : status == Status::closed ? "closed" : "upcoming";
}

Status status_of(const Settings& settings, const Reading& db) {
    std::pair latest{std::numeric_limits<Moment>::min(), settings.opens ? Status::upcoming : Status::open};
    const auto consider = [&, now = present()](std::optional<Moment> time, Status status) {
        if (time && *time <= now && *time >= latest.first) latest = {*time, status};
    };
    consider(settings.opens, Status::open);
    consider(settings.closes, Status::closed);
    if (const std::optional<std::string> note = db.note("word")) {
        const Json word = parse_json(*note);
        if (word.at("time").get<Moment>() >= latest.first) return word.at("closed") ? Status::closed : Status::open;
    }
    return latest.second;
}

void set_closed(Writing& db, bool closed) {
    db.put_note("word", dump({{"closed", closed}, {"time", present()}}));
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
