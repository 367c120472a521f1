#include "referee/arena/versions.hpp"

#include <nlohmann/json.hpp>

#include "brackets/seeds.hpp"
#include "protocol/text.hpp"
#include "referee/arena/refusal.hpp"
#include "referee/arena/status.hpp"
#include "referee/entries/bot_toml.hpp"
#include "referee/entries/intake/staging.hpp"
#include "results/json.hpp"

namespace arbitro::arena {
namespace {

constexpr std::size_t max_file_name_bytes = 150;
constexpr std::array<std::string_view, 3> state_names{"waiting", "accepted", "rejected"};
constexpr int points_of_history = 100;
constexpr std::string_view version_query =
    "SELECT id, member, number, file, bytes, time, seed, status, detail, games, sum, squares, cubes, figures, placed,"
    " again, faulted_in FROM versions WHERE ";

Version version_at(const Statement& row) {
    const auto text = [&](int column) { return std::string(row.text(column)); };
    return {row.number(0),
            row.number(1),
            static_cast<int>(row.number(2)),
            text(3),
            row.number(4),
            row.number(5),
            text(6),
            static_cast<Version::State>(std::ranges::find(state_names, row.text(7)) - state_names.begin()),
            text(8),
            tally_at(row, 9),
            row.number(14) != 0,
            row.number(15) != 0,
            row.number(16)};
}

template <typename... Values>
std::optional<Version> version_where(const Reading& db, const char* condition, const Values&... values) {
    Statement row = db.query(std::string(version_query) + condition, values...);
    return row.step() ? std::optional(version_at(row)) : std::nullopt;
}

/// The versions that must go for one more to fit: the rejected before the accepted, and the oldest first.
std::vector<Id> displaced_by(const Limits& limits, const Reading& db, Id member, std::int64_t bytes) {
    std::int64_t used = disk_used_by(db, member) + bytes;
    const std::int64_t count = db.number("SELECT count(*) FROM versions WHERE member = ?", member) + 1;
    Statement spare = db.query(R"(
        SELECT id, bytes FROM versions WHERE member = ?1 AND status != 'waiting'
            AND number IS NOT (SELECT active FROM members WHERE id = ?1)
            AND NOT EXISTS (SELECT 1 FROM challenges WHERE NOT finished AND
                (challenger = ?1 AND challenger_version = number OR opponent = ?1 AND opponent_version = number))
        ORDER BY status = 'accepted', number)",
                               member);
    std::vector<Id> going;
    while (used > limits.disk_bytes || count - std::ssize(going) > limits.kept_versions) {
        if (!spare.step()) {
            if (used <= limits.disk_bytes) {
                throw Refusal(429, {"too many of your versions are waiting; try again when one has been tested",
                                    "tienes demasiadas versiones en espera; vuelve cuando se haya probado alguna"})
                    .retry_in(10);
            }
            throw Refusal(413,
                          {"with your active and waiting versions, this would pass your {} of disk; send less",
                           "con tus versiones activa y en espera, esto superaría tus {} de disco; envía menos"},
                          size_text(limits.disk_bytes));
        }
        going.push_back(spare.number(0));
        used -= spare.number(1);
    }
    return going;
}

}  // namespace

Tally tally_at(const Statement& row, int first_column) {
    const auto number = [&](int column) { return row.number(first_column + column); };
    Tally tally = exam_figures_from(parse_json(row.text(first_column + 4)));
    tally.scores = {number(0), number(1), number(2), number(3)};
    return tally;
}

std::string_view name_of(Version::State state) {
    return state_names.at(static_cast<std::size_t>(state));
}

std::string checked_file_name(std::string_view name) {
    name = trim(name.substr(name.find_last_of("/\\") + 1));
    if (name.empty() || name.starts_with('.') || name.size() > max_file_name_bytes || printable(name) != name) {
        throw Refusal(400, {"give the file a plain name, with its extension, as in ?file=bot.py",
                            "dale al archivo un nombre sencillo, con su extensión, como en ?file=bot.py"});
    }
    return std::string(name);
}

void require_upload_allowed(const Settings& settings, const Reading& db, Id member, std::uint64_t bytes) {
    require_open(settings, db);
    if (bytes == 0) {
        throw Refusal(400, {"the file is empty; save it, and send it again",
                            "el archivo está vacío; guárdalo y vuelve a enviarlo"});
    }
    if (bytes > static_cast<std::uint64_t>(settings.limits.upload_bytes)) {
        throw Refusal(413,
                      {"the file is over the limit of {}; send the source alone, without what is built from it",
                       "el archivo supera el límite de {}; envía solo el código fuente, sin lo que se compila de él"},
                      size_text(settings.limits.upload_bytes));
    }
    Quota::of_uploads(settings.limits).require(db, member);
    displaced_by(settings.limits, db, member, static_cast<std::int64_t>(bytes));
}

int add_version(const Settings& settings, Writing& db, Id member, const std::string& file, std::int64_t bytes,
                const Pieces& pieces, Moment began) {
    Quota::of_uploads(settings.limits).spend(db, member);
    for (const Id old : displaced_by(settings.limits, db, member, bytes))
        db.change("DELETE FROM versions WHERE id = ?", old);
    db.change("UPDATE members SET uploads = uploads + 1 WHERE id = ?", member);
    const std::int64_t number = db.number("SELECT uploads FROM members WHERE id = ?", member);
    const Id id = db.insert("INSERT INTO versions (member, number, file, bytes, time, seed) VALUES (?, ?, ?, ?, ?, '')",
                            member, number, file, bytes, began);
    std::string digest = file;
    for (int part = 0; const std::optional<std::string> piece = pieces(); ++part) {
        db.change("INSERT INTO parts VALUES (?, ?, CAST(? AS BLOB))", id, part, *piece);
        digest = sha256(digest.append(*piece));
    }
    const std::optional<Version> twin =
        version_where(db, "member = ? AND digest = ? AND status != 'rejected'", member, digest);
    const std::string seed =
        twin ? twin->seed : sha256(fmt::format("{} {} {}", db.note("salt").value(), member, digest));
    db.change("UPDATE versions SET digest = ?, seed = ? WHERE id = ?", digest, seed, id);
    if (twin) record(db, *twin, report_on(db, twin->id));
    return static_cast<int>(number);
}

std::optional<Version> version_with_id(const Reading& db, Id id) {
    return version_where(db, "id = ?", id);
}

std::optional<Version> version_of(const Reading& db, Id member, std::int64_t number) {
    return version_where(db, "member = ? AND number = ?", member, number);
}

Version version_asked_for(const Reading& db, const Member& member, std::int64_t number) {
    if (std::optional<Version> version = version_of(db, member.id, number)) return *version;
    throw Refusal(404,
                  {"there is no version {}: it was never sent, or has made room for newer ones",
                   "no hay versión {}: nunca se envió, o ha dejado sitio a otras más recientes"},
                  number);
}

std::vector<Version> versions_of(const Reading& db, Id member) {
    std::vector<Version> versions;
    for (Statement row = db.query(std::string(version_query) + "member = ? ORDER BY number", member); row.step();)
        versions.push_back(version_at(row));
    return versions;
}

std::int64_t disk_used_by(const Reading& db, Id member) {
    return db.number("SELECT sum(bytes) FROM versions WHERE member = ?", member);
}

Report report_on(const Reading& db, Id version) {
    Statement row = db.query("SELECT json, log FROM reports WHERE version = ?", version);
    return row.step() ? Report{std::string(row.text(0)), std::string(row.text(1))} : Report();
}

Pieces upload_of(ArenaStore& store, const Version& version) {
    return [&store, id = version.id, left = version.bytes, part = 0]() mutable -> std::optional<std::string> {
        if (left <= 0) return std::nullopt;
        const Reading db(store);
        Statement row = db.query("SELECT bytes FROM parts WHERE version = ? AND part = ?", id, part++);
        if (!row.step()) throw Refusal(404, {"that version has just been removed", "esa versión acaba de borrarse"});
        left -= std::ssize(row.text(0));
        return std::string(row.text(0));
    };
}

void record(Writing& db, const Version& version, const Report& report) {
    const Scores& scores = version.tally.scores;
    const std::string figures = dump(exam_figures(version.tally));
    for (Version copy : versions_of(db, version.member)) {
        if (copy.seed != version.seed || copy.state == Version::State::rejected) continue;
        db.change(
            "UPDATE versions SET status = ?, detail = ?, games = ?, sum = ?, squares = ?, cubes = ?, figures = ?, "
            "placed = ? WHERE id = ?",
            name_of(version.state), version.detail, scores.games, scores.sum, scores.squares, scores.cubes, figures,
            version.placed ? 1 : 0, copy.id);
        db.change("REPLACE INTO reports VALUES (?, ?, ?)", copy.id, report.json, report.log);
        db.change("UPDATE history SET games = ?, sum = ? WHERE member = ? AND version = ?", scores.games, scores.sum,
                  copy.member, copy.number);
        if (std::exchange(copy.state, version.state) != Version::State::waiting ||
            version.state != Version::State::accepted ||
            copy.number <= db.number("SELECT newest_passed FROM members WHERE id = ?", copy.member))
            continue;
        db.change("UPDATE members SET newest_passed = ? WHERE id = ?", copy.number, copy.member);
        copy.tally = version.tally;
        activate(db, copy);
    }
}

void activate(Writing& db, const Version& version) {
    if (version.state != Version::State::accepted) {
        throw Refusal(409, {"only a version that has passed can be active; choose another",
                            "solo puede activarse una versión que haya pasado las pruebas; elige otra"});
    }
    if (db.number("SELECT active FROM members WHERE id = ?", version.member) == version.number) return;
    db.change("UPDATE members SET active = ?, active_since = ? WHERE id = ?", version.number, present(),
              version.member);
    db.change("INSERT INTO history (member, time, version, games, sum) VALUES (?, ?, ?, ?, ?)", version.member,
              present(), version.number, version.tally.scores.games, version.tally.scores.sum);
    db.change(
        "DELETE FROM history WHERE id IN (SELECT id FROM history WHERE member = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        version.member, points_of_history);
}

void examine_again(Writing& db, const Version& version) {
    if (version.state == Version::State::accepted) db.change("UPDATE versions SET again = 1 WHERE id = ?", version.id);
    if (version.state != Version::State::rejected) return;
    db.change(
        "UPDATE versions SET status = 'waiting', detail = '', seed = ?, games = 0, sum = 0, squares = 0, cubes = 0, "
        "figures = '{}', placed = 0 WHERE id = ?",
        random_seed(), version.id);
    db.change("DELETE FROM reports WHERE version = ?", version.id);
}

void end_wait_for_exam(Writing& db, const Version& version, const std::string& seed) {
    db.change(
        "UPDATE versions SET again = 0, seed = ? WHERE status = 'accepted' AND member = ? AND seed = "
        "(SELECT seed FROM versions WHERE id = ? AND again)",
        seed, version.member, version.id);
}

std::optional<Version> forerunner_of(const Reading& db, const Version& version) {
    return version_where(db, R"(member = ?1 AND number < ?2 AND status = 'accepted' ORDER BY number IS (
        SELECT version FROM history WHERE member = ?1
            AND id < (SELECT min(id) FROM history WHERE member = ?1 AND version = ?2) ORDER BY id DESC) DESC,
        number DESC)",
                         version.member, version.number);
}

Entry entry_of(Arena& arena, const Version& version, const Path& folder, const std::stop_token& stop) {
    make_folder(folder);
    OutputFile file(folder / "upload", Sync::never);
    for (const Pieces pieces = upload_of(arena.store, version); const std::optional<std::string> piece = pieces();)
        file.write(*piece);
    file.put_in_place();

    const Recipes recipes(arena.settings.languages, arena.settings.task);
    const Student student{.name = "bot", .files = {{folder / "upload", version.file}}};
    std::vector<Entry> entries(1);
    try {
        entries[0] = stage_entry(student, folder / "files", recipes, stop).entry_of(student);
    } catch (const InputError& error) {
        entries[0].entrant.build_fault = Fault{FaultKind::build, without_folder(error.what(), folder)};
        entries[0].submission = Submission{.source = folder};
    }
    recipes.grant(entries, arena.folder);
    entries[0].has_passed = version.state == Version::State::accepted;
    entries[0].entrant.name = student.name;
    entries[0].build_time = arena.settings.limits.build_time;
    return std::move(entries[0]);
}

}  // namespace arbitro::arena
