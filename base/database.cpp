#include "base/database.hpp"

#include <linux/magic.h>
#include <sqlite3.h>
#include <sys/statfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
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

Path log_of(const Path& file) {
    return file.native() + "-wal";
}

std::uintmax_t size_or_zero(const Path& file) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    return error ? 0 : size;
}

bool is_on_network(const Path& file) {
    constexpr std::uint32_t cifs = 0xff534d42, smb2 = 0xfe534d42, fuse = 0x65735546, ceph = 0x00c36400;
    constexpr std::uint32_t lustre = 0x0bd00bd0, gpfs = 0x47504653, beegfs = 0x19830326, panfs = 0xaad7aaea;
    constexpr std::array<std::uint32_t, 12> kinds{
        NFS_SUPER_MAGIC, V9FS_MAGIC, AFS_FS_MAGIC, AFS_SUPER_MAGIC, cifs, smb2, fuse, ceph, lustre, gpfs,
        beegfs,          panfs};
    struct statfs status {};
    return ::statfs(file.c_str(), &status) == 0 &&
           std::ranges::count(kinds, static_cast<std::uint32_t>(status.f_type)) > 0;
}

/// It stays the same for as long as every change to the database can be found in its log: the log's header is new each
/// time that the log starts afresh.
std::string era_of(const Path& file) {
    std::string header(32, '\0');
    if (std::ifstream(log_of(file), std::ios::binary).read(header.data(), std::ssize(header))) return header;
    const std::ifstream opened(file);  // NFS asks its server afresh about a file that is opened.
    return std::to_string(std::filesystem::last_write_time(file).time_since_epoch().count());
}

/// Without a lock, while another machine may be writing. The log goes last, so it has each page that changed meanwhile.
void copy_database(const Path& file, const Path& copy) {
    constexpr int most_tries = 50;
    for (int tries = 0; tries < most_tries; ++tries) {
        for (const Path& stale : {copy, log_of(copy)}) std::filesystem::remove(stale);
        const std::string era = era_of(file);
        std::error_code error;
        if (!std::filesystem::copy_file(file, copy, error))
            fail_system("copy " + shown(file) + " to " + shown(copy), error.value());
        std::filesystem::copy_file(log_of(file), log_of(copy), error);
        if (era_of(file) != era) continue;
        if (!error || error == std::errc::no_such_file_or_directory) return;
        fail_system("copy " + shown(log_of(file)) + " to " + shown(log_of(copy)), error.value());
    }
    throw MachineError(shown(file) + " is changing too fast to be read over the network; try again");
}

}  // namespace

Database::Database(const Path& file, Mode mode) : file_(file), mode_(mode), handle_(nullptr, sqlite3_close_v2) {
    const Path absolute = std::filesystem::absolute(file);
    const bool reads = mode != Mode::write;
    if (reads && ::access(absolute.parent_path().c_str(), W_OK) != 0 && !std::filesystem::exists(log_of(absolute))) {
        // Even a reader writes beside a database that has a write-ahead log. In a read-only folder it must not try.
        open(absolute, true);
    } else if (reads && is_on_network(absolute)) {
        const TemporaryFolder folder;  // SQLite keeps its files open, and needs their names no longer.
        copy_database(absolute, folder.path() / "copy");
        open(folder.path() / "copy", false);
    } else {
        open(absolute, false);
    }
}

void Database::open(const Path& file, bool frozen) {
    sqlite3* handle = nullptr;
    const int status =
        frozen ? sqlite3_open_v2(immutable_uri(file).c_str(), &handle, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, nullptr)
               : sqlite3_open_v2(file.c_str(), &handle, SQLITE_OPEN_READWRITE, nullptr);
    handle_.reset(handle);
    if (status != SQLITE_OK) fail();
    sqlite3_busy_timeout(handle, 30'000);
    if (mode_ == Mode::read) execute("PRAGMA query_only = ON");

    // SQLite reads the missing end of a page as zeros. While there is a log, the page may be in that.
    Statement page = query("SELECT page_size FROM pragma_page_count, pragma_page_size");
    page.step();
    if (size_or_zero(file) % page.number(0) != 0 && size_or_zero(log_of(file)) == 0)
        fail_as_damaged("its end is missing");
}

void Database::throw_if_failed() const {
    if (failure_) std::rethrow_exception(failure_);
}

void Database::fail_for_good(const std::exception_ptr& failure) const {
    if (mode_ == Mode::write && !failure_) {
        failure_ = failure;
        if (handle_) sqlite3_db_config(handle_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    }
    std::rethrow_exception(failure);
}

void Database::execute(const std::string& sql) {
    if (sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) fail();
}

bool Database::in_transaction() const {
    return sqlite3_get_autocommit(handle_.get()) == 0;
}

void Database::fail_as_damaged(const std::string& reason) const {
    fail_for_good(
        std::make_exception_ptr(InputError(shown(file_) + " is damaged, or is not arbitro's: " + printable(reason))));
}

void Database::fail() const {
    const int code = sqlite3_errcode(handle_.get());
    std::string reason = sqlite3_errmsg(handle_.get());
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR) fail_as_damaged(reason);
    if (const int error = handle_ ? sqlite3_system_errno(handle_.get()) : 0; error != 0 && code != SQLITE_FULL) {
        reason += " (" + std::generic_category().message(error) + ")";
    }
    fail_for_good(std::make_exception_ptr(MachineError(shown(file_) + ": " + reason)));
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
