#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace arbitro {

enum class Ink { plain, bold, dim, red, green, yellow };

/// Text in a terminal's colours, or as it is when `colour` is off.
std::string inked(std::string_view text, Ink ink, bool colour);

/// Aligned columns for a terminal. Cells may hold any bytes: they are made printable.
class TextTable {
public:
    struct Column {
        std::string heading;
        bool right_aligned = false;
    };

    explicit TextTable(std::vector<Column> columns) : columns_(std::move(columns)) {}

    void add_row(std::vector<std::string> cells, Ink ink = Ink::plain);
    /// A column whose cells are all empty is left out.
    std::string text(bool colour) const;

private:
    struct Row {
        std::vector<std::string> cells;
        Ink ink;
    };

    std::vector<Column> columns_;
    std::vector<Row> rows_;
};

}  // namespace arbitro
