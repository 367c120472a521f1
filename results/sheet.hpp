#pragma once

#include <string>
#include <vector>

#include "results/text_table.hpp"

namespace arbitro {

/// A table that can be written for a terminal, a spreadsheet or a page. Cells hold plain text.
struct Sheet {
    struct Column {
        std::string heading;
        /// Its cells are arbitro's own figures, and need no escaping: -12.5 stays a number.
        bool figures = false;
    };
    struct Row {
        std::vector<std::string> cells;
        Ink ink = Ink::plain;
    };

    std::vector<Column> columns;
    std::vector<Row> rows;

    /// These two leave out a column whose cells are all empty.
    std::string terminal(bool colour) const;
    std::string markdown() const;
    std::string csv() const;
};

}  // namespace arbitro
