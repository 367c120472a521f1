#pragma once

#include "referee/tools/marks/report.hpp"

namespace arbitro::marks {

/// The CSV's rows as an .xlsx file.
void write_workbook(std::span<const Mark> marks, const Language& language, const Path& file);

}  // namespace arbitro::marks
