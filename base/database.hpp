#pragma once

// SQLite with ownership and exceptions. A damaged file is an InputError; any other failure is a MachineError.

#include <cstdint>
#include <exception>
#include <memory>
#include <string>
#include <string_view>

#include "base/files.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace arbitro {

class Statement;

class Database {
public:
    enum class Mode { read, write };

    /// On a network file system a reader gets a private copy, since machines cannot share a write-ahead log.
    Database(const Path& file, Mode mode);

    void execute(const std::string& sql);
    bool in_transaction() const;
    /// Throws a writer's first failure again. SQLite may have dropped the transaction, and what came next would build
    /// on records that are not there.
    void throw_if_failed() const;

    /// Binds the values to the statement's parameters. Text is not copied, and must outlive the statement.
    template <typename... Values>
    Statement query(std::string_view sql, const Values&... values) const;

    [[noreturn]] void fail_as_damaged(const std::string& reason) const;

private:
    friend class Statement;
    void open(const Path& file, bool frozen);
    [[noreturn]] void fail() const;
    [[noreturn]] void fail_for_good(const std::exception_ptr& failure) const;

    Path file_;
    Mode mode_;
    mutable std::exception_ptr failure_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

class Statement {
public:
    Statement(const Database& database, std::string_view sql);

    void bind(std::int64_t value);
    void bind(std::string_view value);

    /// True while there is a row.
    bool step();
    std::int64_t number(int column) const;
    /// Valid until the next step.
    std::string_view text(int column) const;

private:
    const Database* database_;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
    int bound_ = 0;
};

template <typename... Values>
Statement Database::query(std::string_view sql, const Values&... values) const {
    Statement statement(*this, sql);
    (statement.bind(values), ...);
    return statement;
}

}  // namespace arbitro
