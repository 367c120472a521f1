#pragma once

// A game as one line of games.jsonl. No other file knows what is in such a line.

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "brackets/match/record.hpp"
#include "brackets/phase.hpp"

namespace arbitro {

/// Prints the games of one match. It is on the path of every game, so it builds no JSON tree.
class GameLinePrinter {
public:
    /// The names are in the order of the match's players.
    GameLinePrinter(MatchId match, const std::array<std::string, 2>& names, OnFault on_fault);

    /// With its newline.
    void print(const GameRecord& game, std::string& out) const;

private:
    std::string opening_;
    std::array<std::string, 2> names_;  ///< As JSON.
    OnFault on_fault_;
};

struct GameLine {
    MatchId match;
    std::array<std::string, 2> players;  ///< [starter, second]
    GameRecord game;
    std::optional<std::string> winner;
};

/// Checks the line's shape, and not that the game keeps the rules. Throws InputError.
GameLine parse_game_line(std::string_view text);
std::vector<GameLine> parse_game_lines(std::string_view lines);
/// A line as superseded.jsonl has it, with its newline.
std::string superseded_line(std::string_view line, int ruling);

}  // namespace arbitro
