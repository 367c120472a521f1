#include "results/database.hpp"

#include <sqlite3.h>
#include <unistd.h>

#include <system_error>

#include "protocol/errors.hpp"
#include "protocol/text.hpp"

namespace arbitro {
namespace {

std::string immutable_uri(const Path& file) {
    std::string uri = "file:";
    for (const char c : std::filesystem::absolute(file).string()) {
        uri += c == '%' ? "%25" : c == '?' ? "%3f" : c == '#' ? "%23" : std::string(1, c);
    }
    return uri + "?immutable=1";
}

}  // namespace

Database::Database(const Path& file, Mode mode) : file_(file), handle_(nullptr, sqlite3_close_v2) {
    // Even a reader writes beside a database that has a write-ahead log. In a read-only folder it must not try.
    const Path absolute = std::filesystem::absolute(file);
    const bool frozen = mode == Mode::read && ::access(absolute.parent_path().c_str(), W_OK) != 0 &&
                        !std::filesystem::exists(absolute.native() + "-wal");
    sqlite3* handle = nullptr;
    const int status =
        frozen ? sqlite3_open_v2(immutable_uri(file).c_str(), &handle, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, nullptr)
               : sqlite3_open_v2(absolute.c_str(), &handle, SQLITE_OPEN_READWRITE, nullptr);
    handle_.reset(handle);
    if (status != SQLITE_OK) fail();
    sqlite3_busy_timeout(handle, 30'000);
    if (mode == Mode::read) execute("PRAGMA query_only = ON");
}

void Database::execute(const std::string& sql) {
    if (sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) fail();
}

bool Database::in_transaction() const {
    return sqlite3_get_autocommit(handle_.get()) == 0;
}

void Database::fail_as_damaged(const std::string& reason) const {
    throw InputError(shown(file_) + " is damaged, or is not arbitro's: " + printable(reason));
}

void Database::fail() const {
    const int code = sqlite3_errcode(handle_.get());
    std::string reason = sqlite3_errmsg(handle_.get());
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR) fail_as_damaged(reason);
    if (const int error = handle_ ? sqlite3_system_errno(handle_.get()) : 0; error != 0 && code != SQLITE_FULL) {
        reason += " (" + std::generic_category().message(error) + ")";
    }
    throw MachineError(shown(file_) + ": " + reason);
}

Statement::Statement(const Database& database, std::string_view sql)
    : database_(&database), handle_(nullptr, sqlite3_finalize) {
    sqlite3_stmt* handle = nullptr;
    const int status =
        sqlite3_prepare_v2(database.handle_.get(), sql.data(), static_cast<int>(sql.size()), &handle, nullptr);
    handle_.reset(handle);
    if (status != SQLITE_OK) database.fail();
}

void Statement::bind(std::int64_t value) {
    if (sqlite3_bind_int64(handle_.get(), ++bound_, value) != SQLITE_OK) database_->fail();
}

void Statement::bind(std::string_view value) {
    const char* bytes = value.empty() ? "" : value.data();  // A null pointer would bind NULL.
    if (sqlite3_bind_text64(handle_.get(), ++bound_, bytes, value.size(), SQLITE_STATIC, SQLITE_UTF8) != SQLITE_OK) {
        database_->fail();
    }
}

bool Statement::step() {
    const int status = sqlite3_step(handle_.get());
    if (status != SQLITE_ROW && status != SQLITE_DONE) database_->fail();
    return status == SQLITE_ROW;
}

std::int64_t Statement::number(int column) const {
    return sqlite3_column_int64(handle_.get(), column);
}

std::string_view Statement::text(int column) const {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(handle_.get(), column));
    return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(handle_.get(), column))};
}

}  // namespace arbitro
