#include "referee/classroom/workbook.hpp"

#include <fmt/core.h>
#include <xlsxwriter.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "protocol/text.hpp"

namespace arbitro::classroom {

void write_workbook(std::span<const Mark> marks, const Language& language, const Path& file) {
    const TemporaryFolder scratch;
    const Path draft = scratch.path() / "marks.xlsx";
    lxw_workbook* book = workbook_new(draft.c_str());
    lxw_worksheet* sheet = book != nullptr ? workbook_add_worksheet(book, "marks") : nullptr;
    if (sheet == nullptr) throw std::bad_alloc();
    std::vector<std::vector<std::string>> rows(marks.size());
    std::ranges::transform(marks, rows.begin(), [&](const Mark& mark) { return report_cells(mark, language); });

    for (std::size_t at = 0; at < report_columns.size(); ++at) {
        const auto [heading, decimals] = report_columns[at];
        lxw_format* bold = workbook_add_format(book);
        lxw_format* format = workbook_add_format(book);
        format_set_bold(bold);
        for (lxw_format* one : {bold, format}) {
            format_set_align(one, decimals < 0 ? LXW_ALIGN_LEFT : LXW_ALIGN_RIGHT);
            format_set_indent(one, decimals < 0 ? 1 : 2);  // A heading's button for sorting is at its right.
        }
        format_set_num_format(format, decimals < 0 ? "@" : fmt::format("{:.{}f}", 0.0, decimals).c_str());
        worksheet_write_string(sheet, 0, at, heading, bold);
        std::size_t width = display_width(heading) + 2;
        for (lxw_row_t row = 0; row < rows.size(); ++row) {
            const std::string cell = printable(rows[row][at]);
            if (cell.empty()) continue;
            width = std::max(width, display_width(cell));
            if (decimals < 0) {
                worksheet_write_string(sheet, row + 1, at, cell.c_str(), format);
            } else {
                worksheet_write_number(sheet, row + 1, at, std::stod(cell), format);
            }
        }
        worksheet_set_column(sheet, at, at, static_cast<double>(std::min<std::size_t>(width, 60) + 4), nullptr);
    }
    worksheet_freeze_panes(sheet, 1, 1);
    worksheet_autofilter(sheet, 0, 0, rows.size(), report_columns.size() - 1);
    if (const lxw_error error = workbook_close(book); error != LXW_NO_ERROR) {
        throw MachineError("cannot write " + shown(file) + ": " + lxw_strerror(error));
    }
    replace_file(file, read_file(draft, std::size_t{1} << 30));
}

}  // namespace arbitro::classroom
