#include "results/cross_table.hpp"

#include <fmt/core.h>

#include "brackets/round_robin.hpp"
#include "protocol/errors.hpp"

namespace arbitro {

Sheet cross_table(const Bracket& bracket, CrossHeadings headings) {
    const FormatKind format = bracket.setup().format;
    if (!awards_points(format)) {
        throw InputError(fmt::format("a {} has no cross-table; a league or a gauntlet does", name_of(format)));
    }
    const std::vector<Standing> rows = bracket.standings();
    const bool named = headings == CrossHeadings::names;
    Sheet sheet{.columns = {{named ? "rank" : "#", true}, {named ? "name" : "Name"}}};
    std::vector<std::size_t> row_of(rows.size());
    std::vector<std::optional<std::size_t>> column_of(rows.size());
    for (const Standing& row : rows) {
        row_of[row.entrant] = sheet.rows.size();
        const std::string rank = std::to_string(sheet.rows.size() + 1);
        sheet.rows.push_back({{rank, bracket.name_of(row.entrant)}});
        if (format == FormatKind::gauntlet && row.entrant != 0) continue;
        column_of[row.entrant] = sheet.columns.size();
        sheet.columns.push_back({named ? bracket.name_of(row.entrant) : rank, true});
    }
    for (Sheet::Row& row : sheet.rows) row.cells.resize(sheet.columns.size());

    const auto struck_off = [&](EntrantId entrant) { return rows[row_of[entrant]].struck_off(); };
    for (const Phase& phase : bracket.phases()) {
        for (const Pairing& pairing : phase.matches) {
            if (!pairing.result || struck_off(pairing.players[0]) || struck_off(pairing.players[1])) continue;
            for (const int player : {0, 1}) {
                const std::optional<std::size_t> column = column_of[pairing.players[1 - player]];
                if (!column) continue;
                const double points = static_cast<double>(half_points_of(pairing.result->tallies[player])) / 2;
                sheet.rows[row_of[pairing.players[player]]].cells[*column] = fmt::format("{:.1f}", points);
            }
        }
    }
    return sheet;
}

}  // namespace arbitro
