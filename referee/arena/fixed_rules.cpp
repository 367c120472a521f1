#include "referee/arena/fixed_rules.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "results/json.hpp"

namespace arbitro::arena {
namespace {

/// As arena.toml would have it.
std::string old_rule_text(std::string_view key, const Json& value) {
    if (key.ends_with("_ms")) {
        key.remove_suffix(3);
        return value.is_null() ? fmt::format("no {}", key)
                               : fmt::format("{} = \"{}\"", key, duration_text(Milliseconds(value.get<Moment>())));
    }
    if (key == "secret_list") return value.is_null() ? "no secrets" : "the list of secrets that it had";
    if (key == "memory_bytes") return fmt::format("memory = \"{}\"", size_text(value.get<std::int64_t>()));
    return fmt::format("{} = {}", key, dump(value));
}

std::vector<std::string> changed_rules(const Settings& settings, const Reading& db) {
    const Json now = parse_json(settings.scored_by);
    Json before = parse_json(db.note("rules").value_or("{}"));
    if (!before.empty()) before.emplace("secret_list", nullptr);
    std::vector<std::string> changed;
    for (const auto& [key, value] : before.items()) {
        if (now.at(key) != value) changed.push_back(old_rule_text(key, value));
    }
    return changed;
}

}  // namespace

void require_same_rules(const Arena& arena, const Reading& db) {
    const std::vector<std::string> changed = changed_rules(arena.settings, db);
    if (changed.empty() || db.number("SELECT count(*) FROM members WHERE key_hash NOTNULL AND active NOTNULL") == 0)
        return;
    throw InputError(
        fmt::format("{}: the rules cannot change under existing scores. Put back {}, or start another arena",
                    shown(arena.folder / Settings::file_name), fmt::join(changed, ", ")));
}

std::optional<Marking> stored_marking(const Settings& settings, const Reading& db) {
    const Json note = parse_json(db.note("yardsticks").value_or("[null]"));
    if (note.at(0) != settings.scored_by) return std::nullopt;
    Marking marking = settings.marking;
    read_anchors(note, 1, marking);
    return marking;
}

std::optional<Scale> provisional_scale(const Settings& settings, const Reading& db) {
    const std::optional<Marking> marking = settings.task.is_set() ? stored_marking(settings, db) : std::nullopt;
    return marking ? std::optional(Scale(settings.rules, *marking)) : std::nullopt;
}

Marking measured_marking(Arena& arena, const Context& context) {
    if (std::optional<Marking> stored = stored_marking(arena.settings, Reading(arena.store))) return *stored;
    Marking marking = arena.settings.marking;
    measure_house_bots(marking, arena.settings.rules, context);
    Writing db(arena.store);
    db.put_note("yardsticks", dump(with_anchors(Json::array({arena.settings.scored_by}), marking)));
    db.commit();
    return marking;
}

void adopt_rules(const Arena& arena, Writing& db) {
    require_same_rules(arena, db);
    if (!changed_rules(arena.settings, db).empty()) {
        db.change("DELETE FROM members WHERE key_hash ISNULL");
        db.change("DELETE FROM reports WHERE version IN (SELECT id FROM versions WHERE status = 'waiting')");
        db.change("UPDATE versions SET games = 0, sum = 0, squares = 0, cubes = 0, figures = '{}', placed = 0");
    }
    Json rules = parse_json(arena.settings.scored_by);
    // An arena of format 1 is known by this lack.
    if (const std::optional<std::string> before = db.note("rules");
        before && !parse_json(*before).contains("exam_time_ms"))
        rules.erase("exam_time_ms");
    db.put_note("rules", dump(rules));
    if (arena.settings.rules.secrets) db.put_note("secrets", secrets_text(arena.settings.rules));
}

}  // namespace arbitro::arena
