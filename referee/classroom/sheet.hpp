#pragma once

// A learning platform's list of students, as CSV, to which only the marks are added.

#include <span>

#include "base/context.hpp"
#include "referee/classroom/mark_list.hpp"

namespace arbitro::classroom {

struct Listed {
    std::string name;
    std::string id;  ///< Either of these may be empty.
    std::string email;
};

class Sheet {
public:
    /// `column` is the title of the marks' column, or empty if it is evident. Throws InputError.
    Sheet(const Path& file, const std::string& column);

    /// Those in a sheet, or in a list of names, one a line. `file` is for messages. Throws InputError.
    static std::vector<Listed> people_in(const Path& file, std::string bytes);

    /// What its marks are out of, if it says.
    std::optional<double> maximum() const;
    /// Marks as late those whom Moodle's sheet says were. Throws InputError.
    void apply_lateness(MarkList& list, Observer& observer) const;
    /// The file's own bytes, but for the marks' cells. The observer hears of students on one side only.
    std::string filled(std::span<const Mark> marks, double top, Observer& observer) const;

    struct Cell {
        std::string text;  ///< In UTF-8.
        std::size_t begin = 0;
        std::size_t end = 0;  ///< Its place among the bytes, with its quotes.
    };
    using Row = std::vector<Cell>;

private:
    Sheet() = default;
    /// False if `find_titles` succeeds with no separator.
    bool read(bool (Sheet::*find_titles)());
    bool find_ids();
    bool find_names();
    bool has_usernames() const;
    std::vector<Listed> plain_list() const;
    std::size_t marks_column(const std::string& title) const;
    std::optional<std::size_t> column_titled(std::initializer_list<std::string_view> titles) const;
    bool has_decimal_comma() const;
    void refuse_words() const;
    std::size_t names_column() const;
    std::optional<std::size_t> groups_column(std::span<const Mark> marks) const;
    /// For each row, the mark that belongs in it, or null.
    std::vector<const Mark*> marks_by_row(std::span<const Mark> marks) const;
    [[noreturn]] void fail(const std::string& problem) const;

    Path file_;
    std::string bytes_;
    char separator_ = ',';
    bool is_moodles_ = false;
    Row titles_;
    std::vector<Row> rows_;  ///< Those below the titles.
    std::size_t ids_ = 0;
    std::size_t marks_ = 0;
};

}  // namespace arbitro::classroom
