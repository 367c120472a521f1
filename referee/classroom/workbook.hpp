#pragma once

#include "referee/classroom/report.hpp"

namespace arbitro::classroom {

/// The CSV's rows as an .xlsx file.
void write_workbook(std::span<const Mark> marks, const Language& language, const Path& file);

}  // namespace arbitro::classroom
