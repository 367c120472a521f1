#pragma once

// SQLite with ownership and exceptions. A damaged file is an InputError; any other failure is a MachineError.

#include <cstdint>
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

    Database(const Path& file, Mode mode);

    void execute(const std::string& sql);
    bool in_transaction() const;

    /// Binds the values to the statement's parameters. Text is not copied, and must outlive the statement.
    template <typename... Values>
    Statement query(std::string_view sql, const Values&... values) const;

    [[noreturn]] void fail_as_damaged(const std::string& reason) const;

private:
    friend class Statement;
    [[noreturn]] void fail() const;

    Path file_;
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
