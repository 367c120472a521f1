#include "results/site/match_digest.hpp"

#include <algorithm>
#include <charconv>
#include <string>

#include "protocol/errors.hpp"
#include "results/game_lines.hpp"

// A site may have a million games, so lines are searched and not parsed. No name can pass for a key: a quote inside a
// JSON string always has a backslash before it.

namespace arbitro {
namespace {

std::string_view text_after(std::string_view line, std::string_view mark) {
    const std::size_t at = line.find(mark);
    if (at == std::string_view::npos) throw InputError("a game on record is damaged: it lacks " + std::string(mark));
    return line.substr(at + mark.size());
}

}  // namespace

int game_number_in(std::string_view line) {
    const std::string_view digits = text_after(line, R"(,"game":)");
    int game = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), game).ec != std::errc() || game < 1) {
        throw InputError("a game on record is damaged: it has no number");
    }
    return game;
}

void MatchDigest::add(std::string_view line, int code_length) {
    const GameSlot slot{.game = game_number_in(line)};
    last_game = std::max(last_game, slot.game);

    if (!line.ends_with(R"("faults":[]})")) {
        const GameRecord game = parse_game_line(line).game;
        for (const Side side : both_sides) {
            std::vector<Forfeit>& list = forfeits[slot.player(side)];
            if (game.faults[side] && list.size() < max_forfeits) list.push_back({game.slot, *game.faults[side]});
        }
    }

    const std::string hit = Clue{.muertos = code_length}.text() + '"';
    std::string_view rest = text_after(line, R"(,"clues":[)");
    for (const Side side : both_sides) {
        rest = text_after(rest, "[");
        const std::string_view clues = rest.substr(0, rest.find(']'));
        if (!clues.ends_with(hit)) continue;
        const std::size_t misses = std::ranges::count(clues, ',');
        std::vector<std::int64_t>& counts = found_in[slot.player(side)];
        counts.resize(std::max(counts.size(), misses + 1));
        ++counts[misses];
    }
}

}  // namespace arbitro
