#include "base/table.hpp"

#include <algorithm>
#include <array>

#include "base/markup.hpp"
#include "base/unicode.hpp"
#include "protocol/text.hpp"

namespace arbitro {

std::string inked(std::string_view text, Ink ink, bool colour) {
    constexpr std::array<const char*, 6> codes{"", "\x1b[1m", "\x1b[2m", "\x1b[31m", "\x1b[32m", "\x1b[33m"};
    if (!colour || ink == Ink::plain) return std::string(text);
    return codes[static_cast<std::size_t>(ink)] + std::string(text) + "\x1b[0m";
}

void Table::add_row(std::vector<std::string> cells, Ink ink) {
    cells.resize(columns_.size());
    for (std::string& cell : cells) cell = printable(cell);
    rows_.push_back({std::move(cells), ink});
}

std::vector<std::size_t> Table::used_columns() const {
    std::vector<std::size_t> used;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        if (std::ranges::any_of(rows_, [i](const Row& row) { return !row.cells[i].empty(); })) used.push_back(i);
    }
    return used;
}

std::string Table::text(bool colour) const {
    std::vector<std::string> lines(rows_.size() + 1);
    for (const std::size_t i : used_columns()) {
        std::vector<std::string> cells{printable(columns_[i].heading)};
        for (const Row& row : rows_) cells.push_back(row.cells[i]);
        const std::size_t width = display_width(std::ranges::max(cells, {}, display_width));
        for (std::size_t line = 0; line < lines.size(); ++line) {
            const std::string padding(width - display_width(cells[line]), ' ');
            lines[line] += (columns_[i].figures ? padding + cells[line] : cells[line] + padding) + "  ";
        }
    }
    std::string out;
    for (std::size_t line = 0; line < lines.size(); ++line) {
        lines[line].erase(lines[line].find_last_not_of(' ') + 1);
        out += inked(lines[line], line == 0 ? Ink::bold : rows_[line - 1].ink, colour) + '\n';
    }
    return out;
}

std::string Table::markdown() const {
    std::string out;
    const auto line = [&, used = used_columns()](const auto& cell) {
        for (const std::size_t i : used) out += "| " + cell(i) + ' ';
        out += "|\n";
    };
    line([&](std::size_t i) { return markdown_text(columns_[i].heading); });
    line([&](std::size_t i) { return std::string(columns_[i].figures ? "--:" : "---"); });
    for (const Row& row : rows_) {
        line([&](std::size_t i) { return columns_[i].figures ? row.cells[i] : markdown_text(row.cells[i]); });
    }
    return out;
}

std::string Table::csv() const {
    std::string out;
    const auto line = [&](const auto& cell) {
        for (std::size_t i = 0; i < columns_.size(); ++i) out += cell(i) + (i + 1 < columns_.size() ? ',' : '\n');
    };
    line([&](std::size_t i) { return csv_text(columns_[i].heading); });
    for (const Row& row : rows_) {
        line([&](std::size_t i) { return columns_[i].figures ? row.cells[i] : csv_text(row.cells[i]); });
    }
    return out;
}

}  // namespace arbitro
