#include "results/store.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "protocol/errors.hpp"
#include "results/json.hpp"

namespace arbitro {
namespace {

constexpr std::int64_t application_id = 0x41524249;  // "ARBI"

constexpr const char* tables = R"(
    CREATE TABLE notes (name TEXT PRIMARY KEY, text TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE units (
        phase INTEGER NOT NULL, match INTEGER NOT NULL, first_game INTEGER NOT NULL,
        result TEXT NOT NULL,  -- empty until the unit is finished
        games TEXT NOT NULL, transcripts TEXT NOT NULL,
        PRIMARY KEY (phase, match, first_game));
    CREATE TABLE superseded (
        ruling INTEGER NOT NULL, phase INTEGER NOT NULL, match INTEGER NOT NULL, first_game INTEGER NOT NULL,
        result TEXT NOT NULL, games TEXT NOT NULL, transcripts TEXT NOT NULL,
        PRIMARY KEY (ruling, phase, match, first_game));
)";

Path existing_store(const Path& folder) {
    Path file = folder / Store::file_name;
    std::error_code error;
    if (std::filesystem::is_regular_file(file, error)) return file;
    throw InputError(fmt::format("there is no tournament in {}: it has no {}", shown(folder), Store::file_name));
}

std::int64_t pragma(const Database& database, const std::string& name) {
    Statement row = database.query("PRAGMA " + name);
    return row.step() ? row.number(0) : 0;
}

template <typename Read>
auto read_stored_json(const Store& store, std::string_view text, Read read) {
    try {
        return read(parse_json(text));
    } catch (const Json::exception& error) {
        store.fail_as_damaged(error.what());
    }
}

}  // namespace

void Store::create(const Path& folder, const Setup& setup, const std::function<void(Store&)>& fill) {
    const Path file = folder / file_name;
    const Path draft = folder / ".tournament.db.new";
    for (const Path& stale : {draft, Path(file) += "-wal", Path(file) += "-shm"}) ::unlink(stale.c_str());
    // It holds the seed, so it is for its owner's eyes only.
    const Fd fd(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
    if (!fd) fail_system("write " + shown(file));
    {
        Store store(Database(draft, Database::Mode::write));
        store.database_.execute(
            fmt::format("PRAGMA page_size = 16384; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; BEGIN;"
                        "PRAGMA application_id = {}; PRAGMA user_version = {}; {}",
                        application_id, format_version, tables));
        store.put_setup(setup);
        fill(store);
        store.commit();
        store.database_.execute("PRAGMA journal_mode = WAL");
    }
    // The first commit of games syncs the folder, and with it this name.
    if (::fsync(fd.get()) != 0 || ::rename(draft.c_str(), file.c_str()) != 0) fail_system("write " + shown(file));
}

Store::Store(const Path& folder, Database::Mode mode) : database_(existing_store(folder), mode) {
    database_.execute(mode == Database::Mode::read ? "BEGIN" : "PRAGMA synchronous = FULL");
    if (pragma(database_, "application_id") != application_id) fail_as_damaged("it lacks arbitro's mark");
    if (const std::int64_t version = pragma(database_, "user_version"); version > format_version) {
        throw InputError(
            fmt::format("{} has format version {}, and this arbitro reads up to version {}: use a newer arbitro",
                        shown(folder / file_name), version, format_version));
    }
}

Setup Store::setup() const {
    return read_stored_json(*this, note("setup").value_or(""), setup_from);
}

void Store::put_setup(const Setup& setup) {
    put_note("setup", dump(json_of(setup)));
}

std::optional<std::string> Store::note(std::string_view name) const {
    Statement row = database_.query("SELECT text FROM notes WHERE name = ?", name);
    if (!row.step()) return std::nullopt;
    return std::string(row.text(0));
}

void Store::put_note(std::string_view name, std::string_view text) {
    begin();
    database_.query("REPLACE INTO notes VALUES (?, ?)", name, text).step();
}

void Store::put(const UnitRecord& unit) {
    begin();
    const std::string result = unit.result ? dump(json_of(*unit.result)) : "";
    database_
        .query("REPLACE INTO units VALUES (?, ?, ?, ?, ?, ?)", unit.id.match.phase, unit.id.match.match,
               unit.id.first_game, result, unit.games, unit.transcripts)
        .step();
}

std::optional<UnitRecord> Store::get(UnitId id) const {
    Statement row =
        database_.query("SELECT result, games, transcripts FROM units WHERE phase = ? AND match = ? AND first_game = ?",
                        id.match.phase, id.match.match, id.first_game);
    if (!row.step()) return std::nullopt;
    UnitRecord unit{.id = id, .games = std::string(row.text(1)), .transcripts = std::string(row.text(2))};
    if (!row.text(0).empty()) unit.result = read_stored_json(*this, row.text(0), result_from);
    return unit;
}

void Store::each_result(const std::function<void(UnitId, MatchResult)>& visit) const {
    Statement row =
        database_.query("SELECT phase, match, first_game, result FROM units WHERE result != '' ORDER BY 1, 2, 3");
    const auto number = [&](int column) { return static_cast<int>(row.number(column)); };
    while (row.step()) visit({{number(0), number(1)}, number(2)}, read_stored_json(*this, row.text(3), result_from));
}

std::vector<MatchId> Store::matches_begun() const {
    Statement row = database_.query("SELECT DISTINCT phase, match FROM units ORDER BY 1, 2");
    std::vector<MatchId> matches;
    while (row.step()) matches.push_back({static_cast<int>(row.number(0)), static_cast<int>(row.number(1))});
    return matches;
}

void Store::supersede(MatchId id, int ruling) {
    begin();
    database_
        .query("INSERT INTO superseded SELECT ?, * FROM units WHERE phase = ? AND match = ?", ruling, id.phase,
               id.match)
        .step();
    database_.query("DELETE FROM units WHERE phase = ? AND match = ?", id.phase, id.match).step();
}

void Store::each_superseded(const std::function<void(int, std::string_view)>& visit) const {
    Statement row = database_.query("SELECT ruling, games FROM superseded ORDER BY ruling, phase, match, first_game");
    while (row.step()) visit(static_cast<int>(row.number(0)), row.text(1));
}

void Store::begin() {
    if (!database_.in_transaction()) database_.execute("BEGIN IMMEDIATE");
}

void Store::commit() {
    if (database_.in_transaction()) database_.execute("COMMIT");
}

}  // namespace arbitro
