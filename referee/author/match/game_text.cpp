#include "referee/author/match/game_text.hpp"

#include <fmt/core.h>

#include "base/language.hpp"
#include "base/table.hpp"
#include "protocol/text.hpp"

namespace arbitro {

std::vector<std::array<std::string, 4>> GameWriter::cells_of(const GameRecord& game, Side side, bool advise) const {
    constexpr double good_enough = 0.95;
    std::vector<std::array<std::string, 4>> cells;
    std::vector<solver::Turn> history;
    std::optional<solver::Fitting> fitting;
    if (space_) fitting.emplace(*space_);
    for (const Move& move : game.moves[side]) {
        std::string better;
        // An opening must be random, and a last chance has only to hit.
        const bool last_chance =
            side == second && game.found_code(starter) && history.size() + 1 == game.moves[starter].size();
        if (advise && adviser_ && !history.empty() && !last_chance) {
            const solver::Review review = adviser_->review(history, move.guess);
            if (review.quality < good_enough) better = review.best.guess.text();
        }
        history.push_back({move.guess, move.clue});
        if (fitting) fitting->add(history.back());
        cells.push_back({fmt::format("{}  {}{}", move.guess.view(), move.clue.text(),
                                     style_.printed && move.printed ? " (printed " + move.printed->text() + ')' : ""),
                         !fitting || move.clue.muertos == move.guess.length() ? "" : Language().count(fitting->size()),
                         better,
                         fmt::format("{}{:.1f} ms", last_chance ? "last chance  " : "",
                                     static_cast<double>(move.microseconds) / 1000)});
    }
    return cells;
}

std::string GameWriter::text(const GameLine& line, std::string_view unadvised) const {
    const GameRecord& game = line.game;
    const bool colour = style_.colour;
    const auto heading = [&](Side side) {
        return fmt::format("{} (secret {})", line.players[side],
                           game.secrets[side] ? game.secrets[side]->view() : "not shown");
    };
    std::string title = fmt::format("Game {}{}: {} against {}", game.slot.game,
                                    game.slot.replay == 0 ? "" : fmt::format(", replay {}", game.slot.replay),
                                    heading(starter), heading(second));
    std::string out = inked(printable(title), Ink::bold, colour) + '\n';
    std::vector<Table::Column> columns{{"Round", true}};
    std::vector<std::vector<std::string>> rows(game.moves[starter].size());
    for (std::size_t round = 0; round < rows.size(); ++round) rows[round] = {std::to_string(round + 1)};
    for (const Side side : both_sides) {
        columns.insert(columns.end(), {{line.players[side]}, {"Left", true}, {"Better"}, {"Time", true}});
        auto cells = cells_of(game, side, style_.advice && line.players[side] != unadvised);
        cells.resize(rows.size());
        for (std::size_t round = 0; round < rows.size(); ++round)
            rows[round].insert(rows[round].end(), cells[round].begin(), cells[round].end());
    }
    Table table(std::move(columns));
    for (std::vector<std::string>& row : rows) table.add_row(std::move(row));
    if (!game.moves[starter].empty()) out += table.text(colour);
    for (const Side side : both_sides) {
        if (!game.faults[side]) continue;
        const std::string fault =
            fmt::format("{}: {}: {}", line.players[side], name_of(game.faults[side]->kind), game.faults[side]->detail);
        out += inked(printable(fault), Ink::red, colour) + '\n';
    }
    if (line.winner) return out + printable(*line.winner) + " wins.\n\n";
    return out + (game.outcome == Outcome::tie ? "A tie.\n\n" : "A forfeit.\n\n");
}

}  // namespace arbitro
