#include "referee/arena/store.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include "protocol/errors.hpp"
#include "protocol/text.hpp"

namespace arbitro::arena {
namespace {

constexpr std::int64_t application_id = 0x4152454E;  // "AREN"

// Long texts come last in their rows, so that reading the rest does not load them.
constexpr const char* tables = R"(
    CREATE TABLE notes (name TEXT PRIMARY KEY, text TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE members (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, likeness TEXT NOT NULL UNIQUE,
        key_hash TEXT UNIQUE,  -- null for a house bot
        joined INTEGER NOT NULL,
        uploads INTEGER NOT NULL DEFAULT 0,  -- the number of the latest version
        active INTEGER, active_since INTEGER,
        newest_passed INTEGER NOT NULL DEFAULT 0);
    CREATE TABLE versions (
        id INTEGER PRIMARY KEY AUTOINCREMENT, member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
        number INTEGER NOT NULL, file TEXT NOT NULL, bytes INTEGER NOT NULL, time INTEGER NOT NULL, seed TEXT NOT NULL,
        status TEXT NOT NULL DEFAULT 'waiting', detail TEXT NOT NULL DEFAULT '',
        games INTEGER NOT NULL DEFAULT 0, sum INTEGER NOT NULL DEFAULT 0,
        squares INTEGER NOT NULL DEFAULT 0, cubes INTEGER NOT NULL DEFAULT 0,
        UNIQUE (member, number));
    CREATE INDEX unscored_versions ON versions (status, games);
    CREATE TABLE reports (
        version INTEGER PRIMARY KEY REFERENCES versions ON DELETE CASCADE, json TEXT NOT NULL, log TEXT NOT NULL);
    CREATE TABLE parts (
        version INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE, part INTEGER NOT NULL, bytes BLOB NOT NULL,
        PRIMARY KEY (version, part));
    CREATE TABLE history (
        id INTEGER PRIMARY KEY, member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
        time INTEGER NOT NULL, version INTEGER NOT NULL, games INTEGER NOT NULL, sum INTEGER NOT NULL);
    CREATE INDEX history_by_member ON history (member);
    CREATE TABLE challenges (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        challenger INTEGER NOT NULL REFERENCES members ON DELETE CASCADE, challenger_version INTEGER NOT NULL,
        opponent INTEGER NOT NULL REFERENCES members ON DELETE CASCADE, opponent_version INTEGER NOT NULL,
        time INTEGER NOT NULL, seed TEXT NOT NULL, planned INTEGER NOT NULL, finished INTEGER NOT NULL DEFAULT 0,
        won INTEGER NOT NULL DEFAULT 0, lost INTEGER NOT NULL DEFAULT 0, tied INTEGER NOT NULL DEFAULT 0,
        detail TEXT NOT NULL DEFAULT '', games TEXT NOT NULL DEFAULT '', failures TEXT NOT NULL DEFAULT '[null,null]');
    CREATE INDEX challenges_by_challenger ON challenges (challenger);
    CREATE INDEX challenges_by_opponent ON challenges (opponent);
    CREATE INDEX unfinished_challenges ON challenges (id) WHERE NOT finished;
    CREATE TABLE requests (  -- of the last hour
        member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE, kind TEXT NOT NULL, time INTEGER NOT NULL);
    CREATE INDEX requests_by_member ON requests (member, kind);
)";

// All the games of a version of format 1 pass for solved. `digest` is of its file.
constexpr const char* to_format_2 = R"(
    ALTER TABLE versions ADD figures TEXT NOT NULL DEFAULT '{}';
    ALTER TABLE versions ADD placed INTEGER NOT NULL DEFAULT 0;  -- its first games are over
    ALTER TABLE versions ADD digest TEXT NOT NULL DEFAULT '';
    UPDATE versions SET placed = status = 'accepted' AND games > 0,
        figures = json_object('solved', json_array(games, sum, squares, cubes));
    INSERT INTO notes SELECT 'upgraded', strftime('%s') WHERE EXISTS (SELECT 1 FROM notes WHERE name = 'rules');
    INSERT INTO notes VALUES ('salt', hex(randomblob(16)));
    PRAGMA user_version = 2;
)";

constexpr const char* to_format_3 = R"(
    ALTER TABLE members ADD platform_id TEXT NOT NULL DEFAULT '';
    ALTER TABLE versions ADD again INTEGER NOT NULL DEFAULT 0;  -- it has a score, and is to get a new one
    ALTER TABLE versions ADD faulted_in INTEGER NOT NULL DEFAULT 0;  -- the latest challenge in which it had a fault
    CREATE TABLE challenge_logs (
        challenge INTEGER NOT NULL REFERENCES challenges ON DELETE CASCADE, player INTEGER NOT NULL, log TEXT NOT NULL,
        PRIMARY KEY (challenge, player));
    UPDATE notes SET name = 'finals', text = '[' || text || ']' WHERE name = 'final';
    PRAGMA user_version = 3;
)";

/// It holds seeds and programs, so it is for its owner's eyes only.
Path private_file(Path file) {
    // Closing a descriptor of a file that was there would release SQLite's locks on it.
    if (!Fd(::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)) && errno != EEXIST)
        fail_on_users_path("write " + shown(file), errno);
    return file;
}

std::int64_t first_number(const Database& database, std::string_view sql) {
    Statement row = database.query(sql);
    return row.step() ? row.number(0) : 0;
}

}  // namespace

ArenaStore::ArenaStore(const Path& folder) : file_(private_file(folder / file_name)), anchor_(connect()) {
    const auto is_empty = [&] { return first_number(anchor_, "SELECT count(*) FROM sqlite_master") == 0; };
    if (is_empty()) {
        anchor_.execute("BEGIN IMMEDIATE");
        if (is_empty()) {
            anchor_.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = 1; {} {}", application_id,
                                        tables, to_format_2));
        }
        anchor_.execute("COMMIT");
    }
    if (first_number(anchor_, "PRAGMA application_id") != application_id)
        anchor_.fail_as_damaged("it lacks an arena's mark");
    if (const std::int64_t version = first_number(anchor_, "PRAGMA user_version"); version > format_version) {
        throw InputError(
            fmt::format("{} has format version {}, and this arbitro reads up to version {}: use a newer arbitro",
                        shown(file_), version, format_version));
    }
    if (first_number(anchor_, "PRAGMA user_version") < format_version) {
        anchor_.execute("BEGIN IMMEDIATE");
        if (first_number(anchor_, "PRAGMA user_version") == 1) anchor_.execute(to_format_2);
        if (first_number(anchor_, "PRAGMA user_version") == 2) anchor_.execute(to_format_3);
        const std::string name = printable(std::filesystem::canonical(folder).filename().native());
        anchor_.query("INSERT OR IGNORE INTO notes VALUES ('name', ?)", name).step();
        anchor_.execute("COMMIT");
    }
    anchor_.execute("PRAGMA journal_mode = WAL; SELECT count(*) FROM notes");
}

Database ArenaStore::connect() const {
    Database database(file_, Database::Mode::write);
    database.execute("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 8388608");
    return database;
}

void ArenaStore::copy_to(const Path& file) {
    connect().query("VACUUM INTO ?", std::filesystem::absolute(file).native()).step();
}

Reading::Reading(ArenaStore& store, std::unique_lock<std::mutex> writer)
    : store_(store), writer_(std::move(writer)), database_([&] {
          const std::scoped_lock lock(store.idle_mutex_);
          if (store.idle_.empty()) return store.connect();
          Database idle = std::move(store.idle_.back());
          store.idle_.pop_back();
          return idle;
      }()) {
    database_.execute(writer_ ? "BEGIN IMMEDIATE" : "BEGIN");
}

Reading::~Reading() {
    try {
        database_.throw_if_failed();
        if (database_.in_transaction()) database_.execute("ROLLBACK");
        const std::scoped_lock lock(store_.idle_mutex_);
        store_.idle_.push_back(std::move(database_));
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it is closed, which rolls back too.
    }
}

std::optional<std::string> Reading::note(std::string_view name) const {
    Statement row = query("SELECT text FROM notes WHERE name = ?", name);
    return row.step() ? std::optional(std::string(row.text(0))) : std::nullopt;
}

void Writing::put_note(std::string_view name, std::string_view text) {
    change("REPLACE INTO notes VALUES (?, ?)", name, text);
}

void Writing::commit() {
    database_.execute("COMMIT");
    ++store_.revision_;
}

}  // namespace arbitro::arena
