#include "referee/arena/arena.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "protocol/text.hpp"
#include "referee/arena/refusal.hpp"

namespace arbitro::arena {
namespace {

bool holds_arena(const Path& folder) {
    std::error_code error;
    return std::filesystem::is_regular_file(folder / ArenaStore::file_name, error);
}

Path existing_arena(const Path& given) {
    if (holds_arena(given)) return std::filesystem::canonical(given);
    throw InputError(fmt::format("there is no arena in {}: it has no {}", shown(given), ArenaStore::file_name));
}

/// As arena.toml would have it.
std::string old_rule_text(std::string_view key, const Json& value) {
    if (key.ends_with("_ms")) {
        key.remove_suffix(3);
        return value.is_null() ? fmt::format("no {}", key)
                               : fmt::format("{} = \"{}\"", key, duration_text(Milliseconds(value.get<Moment>())));
    }
    if (key == "memory_bytes") return fmt::format("memory = \"{}\"", size_text(value.get<std::int64_t>()));
    return fmt::format("{} = {}", key, dump(value));
}

std::vector<std::string> changed_rules(const Settings& settings, const Reading& db) {
    const Json now = rules_json(settings.rules);
    const Json before = parse_json(db.note("rules").value_or("{}"));
    std::vector<std::string> changed;
    for (const auto& [key, value] : before.items()) {
        if (now.at(key) != value) changed.push_back(old_rule_text(key, value));
    }
    return changed;
}

}  // namespace

Arena::Arena(const Path& given) : folder(existing_arena(given)), settings(read_settings(folder)), store(folder) {}

const Path& founded(const Path& folder, Observer& observer) {
    if (holds_arena(folder)) return folder;
    make_folder(folder);
    write_default_settings(folder);
    const ArenaStore store(folder);
    sync_path(folder / Settings::file_name);
    sync_path(folder);
    sync_path(folder / "..");
    observer.note(fmt::format("made a new arena; its settings are in {}", shown(folder / Settings::file_name)));
    return folder;
}

void require_same_rules(const Arena& arena, const Reading& db) {
    const std::vector<std::string> changed = changed_rules(arena.settings, db);
    if (changed.empty() || db.number("SELECT count(*) FROM members WHERE key_hash NOTNULL AND active NOTNULL") == 0)
        return;
    throw InputError(
        fmt::format("{}: the rules cannot change under existing scores. Put back {}, or start another arena",
                    shown(arena.folder / Settings::file_name), fmt::join(changed, ", ")));
}

void adopt_rules(const Arena& arena, Writing& db) {
    require_same_rules(arena, db);
    if (!changed_rules(arena.settings, db).empty()) {
        db.change("DELETE FROM members WHERE key_hash ISNULL");
        db.change("DELETE FROM reports WHERE version IN (SELECT id FROM versions WHERE status = 'waiting')");
        db.change("UPDATE versions SET games = 0, sum = 0, squares = 0, cubes = 0");
    }
    db.put_note("rules", dump(rules_json(arena.settings.rules)));
}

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

std::string checked_url(const std::string& url) {
    const std::size_t host = url.starts_with("https://") ? 8 : url.starts_with("http://") ? 7 : url.size();
    if (host == url.size() || url[host] == '/' || url.find_first_of(" ?#") != std::string::npos ||
        printable(url) != url) {
        throw InputError(quote(url) + " is not an address such as https://example.org/club/");
    }
    return url.ends_with('/') ? url : url + '/';
}

std::string url_of(const Reading& db) {
    return db.note("url").value_or(fmt::format("http://127.0.0.1:{}/", default_port));
}

}  // namespace arbitro::arena
