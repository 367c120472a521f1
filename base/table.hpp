#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace arbitro {

enum class Ink { plain, bold, dim, red, green, yellow };

/// Text in a terminal's colours, or as it is when `colour` is off.
std::string inked(std::string_view text, Ink ink, bool colour);

/// A table for a terminal, a page or a spreadsheet. Cells may hold any bytes, and stay text.
class Table {
public:
    struct Column {
        std::string heading;
        /// Its cells are arbitro's own figures. They stand to the right, and are not escaped: -12.5 stays a number.
        bool figures = false;
    };

    explicit Table(std::vector<Column> columns) : columns_(std::move(columns)) {}

    void add_row(std::vector<std::string> cells, Ink ink = Ink::plain);

    /// These two leave out a column whose cells are all empty.
    std::string text(bool colour) const;
    std::string markdown() const;
    std::string csv() const;

private:
    struct Row {
        std::vector<std::string> cells;
        Ink ink;
    };

    std::vector<std::size_t> used_columns() const;

    std::vector<Column> columns_;
    std::vector<Row> rows_;
};

}  // namespace arbitro
