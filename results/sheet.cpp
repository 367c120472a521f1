#include "results/sheet.hpp"

#include <algorithm>

#include "results/markup.hpp"

namespace arbitro {

std::string Sheet::terminal(bool colour) const {
    std::vector<TextTable::Column> headings;
    headings.reserve(columns.size());
    for (const Column& column : columns) headings.push_back({column.heading, column.figures});
    TextTable table(std::move(headings));
    for (const Row& row : rows) table.add_row(row.cells, row.ink);
    return table.text(colour);
}

std::string Sheet::markdown() const {
    std::vector<std::size_t> used;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        if (std::ranges::any_of(rows, [i](const Row& row) { return !row.cells[i].empty(); })) used.push_back(i);
    }
    std::string out;
    const auto line = [&](const auto& cell) {
        for (const std::size_t i : used) out += "| " + cell(i) + ' ';
        out += "|\n";
    };
    line([&](std::size_t i) { return markdown_text(columns[i].heading); });
    line([&](std::size_t i) { return std::string(columns[i].figures ? "--:" : "---"); });
    for (const Row& row : rows) {
        line([&](std::size_t i) { return columns[i].figures ? row.cells[i] : markdown_text(row.cells[i]); });
    }
    return out;
}

std::string Sheet::csv() const {
    std::vector<std::string> cells;
    cells.reserve(columns.size());
    for (const Column& column : columns) cells.push_back(csv_text(column.heading));
    std::string out = csv_line(cells);
    for (const Row& row : rows) {
        for (std::size_t i = 0; i < columns.size(); ++i)
            cells[i] = columns[i].figures ? row.cells[i] : csv_text(row.cells[i]);
        out += csv_line(cells);
    }
    return out;
}

}  // namespace arbitro
