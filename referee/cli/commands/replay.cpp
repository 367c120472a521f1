#include <fmt/core.h>

#include "base/table.hpp"
#include "protocol/text.hpp"
#include "referee/cli/command.hpp"
#include "referee/cli/terminal.hpp"
#include "referee/tournament/unit.hpp"
#include "results/game_lines.hpp"
#include "results/ledger.hpp"

namespace arbitro {
namespace {

std::string move_cell(const GameRecord& game, Side side, std::size_t round) {
    if (round >= game.moves[side].size()) return "";
    const Move& move = game.moves[side][round];
    const bool last_chance = side == second && game.found_code(starter) && round + 1 == game.moves[starter].size();
    return fmt::format("{}  {} {:8.1f} ms{}", move.guess.view(), move.clue.text(),
                       static_cast<double>(move.microseconds) / 1000, last_chance ? "  last chance" : "");
}

std::string game_text(const GameLine& line, bool colour) {
    const GameRecord& game = line.game;
    const auto heading = [&](Side side) {
        return fmt::format("{} (secret {})", line.players[side],
                           game.secrets[side] ? game.secrets[side]->view() : "not shown");
    };
    std::string title = fmt::format("Game {}{}: {} against {}", game.slot.game,
                                    game.slot.replay == 0 ? "" : fmt::format(", replay {}", game.slot.replay),
                                    heading(starter), heading(second));
    std::string out = inked(printable(title), Ink::bold, colour) + '\n';
    Table table({{"Round", true}, {line.players[starter]}, {line.players[second]}});
    for (std::size_t round = 0; round < game.moves[starter].size(); ++round) {
        table.add_row({std::to_string(round + 1), move_cell(game, starter, round), move_cell(game, second, round)});
    }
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

void print_logs(const Ledger& ledger, const Pairing& pairing, UnitId unit) {
    for (const int player : {0, 1}) {
        const Path file = ledger.folder() / log_file(unit, player);
        if (!std::filesystem::exists(file)) continue;
        std::string text = printable_lines(read_file(file, 16 << 20));
        if (!text.ends_with('\n')) text += '\n';
        print_result(fmt::format("Log of {} ({}):\n{}\n", printable(ledger.bracket().name_of(pairing.players[player])),
                                 shown(log_file(unit, player)), text));
    }
}

std::string state_of_match(const Ledger& ledger, MatchId id) {
    const Pairing& pairing = *ledger.bracket().find(id);
    if (pairing.walkover) return "a walkover.";
    if (pairing.result) return fmt::format("{}-{}\n", pairing.result->tallies[0].won, pairing.result->tallies[1].won);
    bool begun = false;
    ledger.each_unit(id, [&](const UnitRecord& unit) { begun |= !unit.games.empty(); });
    return begun ? "unfinished\n" : "not played yet.";
}

int replay_command(const Arguments& arguments, const Context& /*context*/) {
    const Ledger ledger(arguments.operands[0], Database::Mode::read);
    const Bracket& bracket = ledger.bracket();
    const std::optional<MatchId> id = MatchId::parse(arguments.operands[1]);
    const Pairing* pairing = id ? bracket.find(*id) : nullptr;
    if (pairing == nullptr || pairing->players[1] == nobody) {
        throw InputError(
            fmt::format("there is no match {}; a match is PHASE.NUMBER, such as 1.2, and {} phases have been drawn",
                        quote(arguments.operands[1]), bracket.phases().size()));
    }
    const std::optional<int> only_game = arguments.get<int>("game");
    const bool colour = wants_colour(1);
    const std::string title = fmt::format("Match {}: {} against {}", id->text(), bracket.name_of(pairing->players[0]),
                                          bracket.name_of(pairing->players[1]));
    print_result(fmt::format("{}, {}\n", printable(title), state_of_match(ledger, *id)));
    bool any_shown = false;
    ledger.each_unit(*id, [&](const UnitRecord& unit) {
        std::string text;
        for (const GameLine& line : parse_game_lines(unit.games)) {
            if (!only_game || line.game.slot.game == *only_game) text += game_text(line, colour);
        }
        if (text.empty()) return;
        any_shown = true;
        print_result(text);
        const std::string raw = only_game ? transcripts_of_game(unit.transcripts, *only_game) : unit.transcripts;
        if (!raw.empty()) {
            print_result(arguments.has("raw") ? printable_lines(raw)
                                              : "Add --raw for the lines that passed before each fault.\n\n");
        }
        print_logs(ledger, *pairing, unit.id);
    });
    if (!any_shown && only_game)
        throw InputError(fmt::format("--game: match {} has no game {}", id->text(), *only_game));
    return exit_status::done;
}

const Registration replay_registration([] {
    return Command{.name = "replay",
                   .summary = "Show a match move by move, with its faults and logs",
                   .operands = "DIR MATCH",
                   .least_operands = 2,
                   .most_operands = 2,
                   .description = "MATCH is the phase and the match's number in it, as standings.json gives them.",
                   .options = {{"game", "N", "Show only this game", whole_number(1, 2'000'000'000)},
                               {"raw", "", "For each game that ended in a fault, the raw lines both ways, with times"}},
                   .examples = {"arbitro replay spring 1.2", "arbitro replay spring 1.3 --raw"},
                   .run = replay_command};
});

}  // namespace
}  // namespace arbitro
