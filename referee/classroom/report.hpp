#pragma once

// The marks, for the teacher. The language is that of the causes and cures.

#include <span>

#include "base/language.hpp"
#include "referee/classroom/mark_list.hpp"

namespace arbitro::classroom {

struct ReportColumn {
    const char* heading;
    int decimals = -1;  ///< Below 0 for text.
};

/// Of the CSV and the workbook.
inline constexpr std::array<ReportColumn, 21> report_columns{{{"name"},
                                                              {"id"},
                                                              {"mark", 2},
                                                              {"mark_low", 2},
                                                              {"mark_high", 2},
                                                              {"score", 4},
                                                              {"score_low", 4},
                                                              {"score_high", 4},
                                                              {"late"},
                                                              {"forfeits", 0},
                                                              {"fault"},
                                                              {"detail"},
                                                              {"log"},
                                                              {"warnings"},
                                                              {"pseudonym"},
                                                              {"cause"},
                                                              {"cure"},
                                                              {"games", 0},
                                                              {"quality", 2},
                                                              {"failed", 0},
                                                              {"slowest_move_ms", 0}}};

std::vector<std::string> report_cells(const Mark& mark, const Language& language);

std::string marks_table(std::span<const Mark> marks, const Scale& scale, const Language& language, bool colour);
std::string marks_csv(std::span<const Mark> marks, const Language& language);
std::string marks_json(const MarkList& list, const Language& language);

}  // namespace arbitro::classroom
