#include "results/cross_table.hpp"

#include <fmt/core.h>

#include "brackets/round_robin.hpp"
#include "protocol/errors.hpp"

namespace arbitro {

Table cross_table(const Bracket& bracket, CrossHeadings headings) {
    const FormatTraits& format = bracket.setup().traits();
    if (!format.for_points) {
        throw InputError(fmt::format("a {} has no cross-table; a league, a gauntlet or a swiss does", format.name));
    }
    const std::vector<Standing> rows = bracket.standings();
    if (format.has_rounds && pairs_among(rows.size()) > max_pairings)
        throw InputError("a cross-table may have 632 entrants at most");
    const bool named = headings == CrossHeadings::names;
    std::vector<Table::Column> columns{{named ? "rank" : "#", true}, {named ? "name" : "Name"}};
    std::vector<std::vector<std::string>> cells;
    std::vector<std::size_t> row_of(rows.size());
    std::vector<std::optional<std::size_t>> column_of(rows.size());
    for (const Standing& row : rows) {
        row_of[row.entrant] = cells.size();
        const std::string rank = std::to_string(cells.size() + 1);
        cells.push_back({rank, bracket.name_of(row.entrant)});
        if (format.has_challenger && row.entrant != 0) continue;
        column_of[row.entrant] = columns.size();
        columns.push_back({named ? bracket.name_of(row.entrant) : rank, true});
    }
    for (std::vector<std::string>& row : cells) row.resize(columns.size());

    const CountingMatches counting(bracket.setup(), rows);
    std::map<std::pair<std::size_t, std::size_t>, std::int64_t> half_points;  // A Swiss may have rematches.
    for (const Phase& phase : bracket.phases()) {
        for (const Pairing& pairing : phase.matches) {
            if (!pairing.result || !counting.has(phase, pairing)) continue;
            for (const int player : {0, 1}) {
                const std::optional<std::size_t> column = column_of[pairing.players[1 - player]];
                if (!column) continue;
                const std::size_t row = row_of[pairing.players[player]];
                const std::int64_t sum = half_points[{row, *column}] += half_points_of(pairing.result->tallies[player]);
                cells[row][*column] = fmt::format("{:.1f}", static_cast<double>(sum) / 2);
            }
        }
    }
    Table table(std::move(columns));
    for (std::vector<std::string>& row : cells) table.add_row(std::move(row));
    return table;
}

}  // namespace arbitro
