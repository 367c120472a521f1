#include "results/text_table.hpp"

#include <algorithm>
#include <array>

#include "protocol/text.hpp"
#include "results/unicode.hpp"

namespace arbitro {

std::string inked(std::string_view text, Ink ink, bool colour) {
    constexpr std::array<const char*, 6> codes{"", "\x1b[1m", "\x1b[2m", "\x1b[31m", "\x1b[32m", "\x1b[33m"};
    if (!colour || ink == Ink::plain) return std::string(text);
    return codes[static_cast<std::size_t>(ink)] + std::string(text) + "\x1b[0m";
}

void TextTable::add_row(std::vector<std::string> cells, Ink ink) {
    cells.resize(columns_.size());
    for (std::string& cell : cells) cell = printable(cell);
    rows_.push_back({std::move(cells), ink});
}

std::string TextTable::text(bool colour) const {
    Row headings{{}, Ink::bold};
    std::vector<std::size_t> widths;
    for (const Column& column : columns_) {
        std::size_t width = 0;
        for (const Row& row : rows_) width = std::max(width, display_width(row.cells[widths.size()]));
        headings.cells.push_back(printable(column.heading));
        widths.push_back(width == 0 ? 0 : std::max(width, display_width(headings.cells.back())));
    }

    std::string out;
    const auto print = [&](const Row& row) {
        std::string line;
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            if (widths[i] == 0) continue;
            const std::string padding(widths[i] - display_width(row.cells[i]), ' ');
            line += (columns_[i].right_aligned ? padding + row.cells[i] : row.cells[i] + padding) + "  ";
        }
        line.erase(line.find_last_not_of(' ') + 1);
        out += inked(line, row.ink, colour) + '\n';
    };
    print(headings);
    for (const Row& row : rows_) print(row);
    return out;
}

}  // namespace arbitro
