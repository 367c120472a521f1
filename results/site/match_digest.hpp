#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "protocol/record.hpp"

namespace arbitro {

/// What an entrant's page needs from the games of one match. Pairs are in the order of the match's players.
struct MatchDigest {
    static constexpr std::size_t max_forfeits = 20;

    struct Forfeit {
        GameSlot slot;
        Fault fault;
    };

    /// In how many games a player found the code with 1, 2, 3… guesses.
    std::array<std::vector<std::int64_t>, 2> found_in;
    std::array<std::vector<Forfeit>, 2> forfeits;  ///< The first `max_forfeits` of each.
    int last_game = 0;

    /// Takes a line of games.jsonl exactly as GameLinePrinter wrote it.
    void add(std::string_view line, int code_length);
};

/// The "game" of such a line.
int game_number_in(std::string_view line);

/// Calls `visit` with each line, without its newline.
template <typename Visit>
void each_line(std::string_view lines, Visit visit) {
    while (!lines.empty()) {
        const std::string_view line = lines.substr(0, lines.find('\n'));
        visit(line);
        lines.remove_prefix(std::min(line.size() + 1, lines.size()));
    }
}

}  // namespace arbitro
