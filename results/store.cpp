#include "results/store.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sodium/crypto_shorthash.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "brackets/seeds.hpp"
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

std::int64_t pragma(const Database& database, const std::string& name) {
    Statement row = database.query("PRAGMA " + name);
    return row.step() ? row.number(0) : 0;
}

/// Against accidents, which SQLite does not notice inside a record.
std::string checksum(std::string_view bytes) {
    constexpr std::array<unsigned char, crypto_shorthash_KEYBYTES> key{};
    std::array<unsigned char, crypto_shorthash_BYTES> sum{};
    crypto_shorthash(sum.data(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), key.data());
    return to_hex(sum);
}

constexpr std::string_view seal_opening = R"({"checksum":")";

/// A JSON object with a first key that vouches for the rest, and for its `place` in the store. Other text is left
/// alone.
std::string sealed(std::string_view text, std::string_view place) {
    if (!text.starts_with(R"({")")) return std::string(text);
    return fmt::format(R"({}{}",{})", seal_opening, checksum(fmt::format("{}{}", place, text)), text.substr(1));
}

/// Records written in format 1 have no seal.
std::string unsealed(const Store& store, std::string_view text, std::string_view place) {
    if (!text.starts_with(seal_opening)) return std::string(text);
    std::string inner = '{' + std::string(text.substr(std::min(text.size(), text.find(',') + 1)));
    if (sealed(inner, place) != text) store.fail_as_damaged(fmt::format("its record of {} has changed", place));
    return inner;
}

std::string place_of(UnitId id) {
    return fmt::format("match {} from game {}", id.match.text(), id.first_game);
}

UnitId unit_id_in(const Statement& row) {
    const auto number = [&](int column) { return static_cast<int>(row.number(column)); };
    return {{number(0), number(1)}, number(2)};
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

Path Store::file_in(const Path& folder) {
    Path file = folder / file_name;
    std::error_code error;
    if (std::filesystem::is_regular_file(file, error)) return file;
    throw InputError(fmt::format("there is no tournament in {}: it has no {}", shown(folder), file_name));
}

void Store::create(const Path& folder, const Setup& setup, const std::function<void(Store&)>& fill) {
    const Path file = folder / file_name;
    const Path draft = folder / ".tournament.db.new";
    ::unlink(draft.c_str());
    for (const char* suffix : {"-wal", "-shm"}) {
        for (const Path& stale : {file, draft}) ::unlink((stale.native() + suffix).c_str());
    }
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
    if (::fsync(fd.get()) != 0 || ::rename(draft.c_str(), file.c_str()) != 0) fail_system("write " + shown(file));
    sync_path(folder);
}

Store::Store(const Path& folder, Database::Mode mode) : database_(file_in(folder), mode) {
    database_.execute(mode == Database::Mode::read ? "BEGIN" : "PRAGMA synchronous = FULL");
    if (pragma(database_, "application_id") != application_id) fail_as_damaged("it lacks arbitro's mark");
    const std::int64_t version = pragma(database_, "user_version");
    outdated_ = version < format_version;
    if (version > format_version) {
        throw InputError(
            fmt::format("{} has format version {}, and this arbitro reads up to version {}: use a newer arbitro",
                        shown(folder / file_name), version, format_version));
    }
    if (mode == Database::Mode::read) return;
    Statement verdict = database_.query("PRAGMA integrity_check(1)");
    if (verdict.step() && verdict.text(0) != "ok") fail_as_damaged("its tables do not hold together");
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
    return unsealed(*this, row.text(0), name);
}

void Store::put_note(std::string_view name, std::string_view text) {
    begin();
    database_.query("REPLACE INTO notes VALUES (?, ?)", name, sealed(text, name)).step();
}

void Store::put(const UnitRecord& unit) {
    begin();
    std::string result;
    if (unit.result) {
        Json json = json_of(*unit.result);
        json["games_checksum"] = checksum(unit.games);
        result = sealed(dump(json), place_of(unit.id));
    }
    database_
        .query("REPLACE INTO units VALUES (?, ?, ?, ?, ?, ?)", unit.id.match.phase, unit.id.match.match,
               unit.id.first_game, result, unit.games, stored_form(unit.dialogues))
        .step();
}

UnitRecord Store::unit_in(const Statement& row) const {
    UnitRecord unit{.id = unit_id_in(row), .games = std::string(row.text(4))};
    try {
        unit.dialogues = dialogues_from(row.text(5));
    } catch (const Json::exception& error) {
        fail_as_damaged(error.what());
    }
    bool whole = unit.games.find('\0') == std::string::npos;
    if (!row.text(3).empty()) {
        unit.result = read_stored_json(*this, unsealed(*this, row.text(3), place_of(unit.id)), [&](const Json& json) {
            whole &= !json.contains("games_checksum") || json.at("games_checksum") == checksum(unit.games);
            return result_from(json);
        });
    }
    if (!whole) fail_as_damaged("the games of " + place_of(unit.id) + " have changed");
    return unit;
}

std::optional<UnitRecord> Store::get(UnitId id) const {
    Statement row = database_.query("SELECT * FROM units WHERE phase = ? AND match = ? AND first_game = ?",
                                    id.match.phase, id.match.match, id.first_game);
    if (!row.step()) return std::nullopt;
    return unit_in(row);
}

void Store::each_result(const std::function<void(UnitId, MatchResult)>& visit) const {
    Statement row =
        database_.query("SELECT phase, match, first_game, result FROM units WHERE result != '' ORDER BY 1, 2, 3");
    while (row.step()) {
        const UnitId id = unit_id_in(row);
        visit(id, read_stored_json(*this, unsealed(*this, row.text(3), place_of(id)), result_from));
    }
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
    Statement row = database_.query(
        "SELECT phase, match, first_game, result, games, transcripts, ruling FROM superseded ORDER BY 7, 1, 2, 3");
    while (row.step()) visit(static_cast<int>(row.number(6)), unit_in(row).games);
}

std::optional<UnitRecord> Store::superseded(int ruling, MatchId id) const {
    Statement row = database_.query(
        "SELECT phase, match, first_game, result, games, transcripts FROM superseded WHERE ruling = ? AND phase = ? "
        "AND match = ? ORDER BY 3",
        ruling, id.phase, id.match);
    return row.step() ? std::optional(unit_in(row)) : std::nullopt;
}

void Store::discard_phases_after(int phase) {
    if (!database_.query("SELECT 1 FROM units WHERE phase > ?", phase).step()) return;
    begin();
    database_.query("DELETE FROM units WHERE phase > ?", phase).step();
}

void Store::begin() {
    database_.throw_if_failed();
    if (!database_.in_transaction()) database_.execute("BEGIN IMMEDIATE");
    // Records of every earlier format are read as they are. The number only keeps out an arbitro that would misread new
    // ones.
    if (std::exchange(outdated_, false)) database_.execute(fmt::format("PRAGMA user_version = {}", format_version));
}

void Store::commit() {
    database_.throw_if_failed();
    if (database_.in_transaction()) database_.execute("COMMIT");
}

}  // namespace arbitro
