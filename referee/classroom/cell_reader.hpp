#pragma once

#include <csv.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "protocol/text.hpp"
#include "referee/classroom/sheet.hpp"

namespace arbitro::classroom {

/// libcsv is fed a byte at a time, so that each cell's place is known.
class CellReader {
public:
    CellReader(std::string_view bytes, char separator) {
        csv_parser parser{};
        csv_init(&parser, CSV_REPALL_NL);
        csv_set_delim(&parser, separator);
        begin_ = bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
        for (at_ = begin_; at_ < bytes.size(); ++at_) csv_parse(&parser, &bytes[at_], 1, on_cell, on_row, this);
        csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
        if (csv_fini(&parser, on_cell, on_row, this) != 0) {
            open_quote_line = 1 + std::ranges::count(bytes.substr(0, begin_), '\n');
        }
        csv_free(&parser);
    }

    std::vector<Sheet::Row> rows;
    std::size_t open_quote_line = 0;

private:
    static void on_cell(void* text, std::size_t size, void* reader) {
        auto& self = *static_cast<CellReader*>(reader);
        const std::string bytes = size == 0 ? "" : std::string(static_cast<char*>(text), size);
        self.row_.push_back({bytes, self.begin_, self.at_});
        self.begin_ = self.at_ + 1;
    }

    static void on_row(int /*terminator*/, void* reader) {
        auto& self = *static_cast<CellReader*>(reader);
        if (!self.row_.empty()) self.rows.push_back(std::exchange(self.row_, {}));
        self.begin_ = self.at_ + 1;
    }

    Sheet::Row row_;
    std::size_t begin_ = 0;
    std::size_t at_ = 0;
};

}  // namespace arbitro::classroom
