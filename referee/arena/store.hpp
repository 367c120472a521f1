#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <vector>

#include "base/database.hpp"

namespace arbitro::arena {

/// Of a member, a version or a challenge. None is ever used twice.
using Id = std::int64_t;

/// arena.db, which holds all that an arena knows, the uploads too. For any number of threads and processes.
class ArenaStore {
public:
    static constexpr int format_version = 3;
    static constexpr std::string_view file_name = "arena.db";

    /// Makes it if there is none. Throws InputError if it is damaged, or of a newer format.
    explicit ArenaStore(const Path& folder);

    /// Changes with each commit of this process.
    std::int64_t revision() const { return revision_; }
    /// Writes the store as it is at one moment to a new file.
    void copy_to(const Path& file);

private:
    friend class Reading;
    friend class Writing;

    Database connect() const;

    Path file_;
    /// While one connection stays open, SQLite keeps the files beside the store, and a full disk stops no reader.
    Database anchor_;
    std::mutex writer_;
    std::mutex idle_mutex_;
    std::vector<Database> idle_;
    std::atomic<std::int64_t> revision_ = 0;
};

/// Sees the store as it is at one moment. It waits for no writer.
class Reading {
public:
    explicit Reading(ArenaStore& store) : Reading(store, {}) {}
    Reading(const Reading&) = delete;
    ~Reading();

    /// Text is not copied, and must outlive the statement.
    template <typename... Values>
    Statement query(std::string_view sql, const Values&... values) const {
        return database_.query(sql, values...);
    }

    /// The first column of the first row; 0 if there is none, or it is null.
    template <typename... Values>
    std::int64_t number(std::string_view sql, const Values&... values) const {
        Statement row = query(sql, values...);
        return row.step() ? row.number(0) : 0;
    }

    std::optional<std::string> note(std::string_view name) const;

private:
    friend class Writing;
    Reading(ArenaStore& store, std::unique_lock<std::mutex> writer);

    ArenaStore& store_;
    std::unique_lock<std::mutex> writer_;
    Database database_;
};

/// Changes the store wholly, at commit(), or not at all.
class Writing : public Reading {
public:
    explicit Writing(ArenaStore& store) : Reading(store, std::unique_lock(store.writer_)) {}

    template <typename... Values>
    void change(std::string_view sql, const Values&... values) {
        query(sql, values...).step();
    }

    /// Returns the new row's id.
    template <typename... Values>
    Id insert(std::string_view sql, const Values&... values) {
        change(sql, values...);
        return number("SELECT last_insert_rowid()");
    }

    void put_note(std::string_view name, std::string_view text);
    /// When it returns, the changes would outlast a power cut.
    void commit();
};

}  // namespace arbitro::arena
