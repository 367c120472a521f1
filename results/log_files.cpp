#include "results/log_files.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "protocol/text.hpp"

namespace arbitro {
namespace {

constexpr std::string_view game_heading = "# arbitro: game ";

}  // namespace

Path log_file(UnitId id, int player) {
    return fmt::format("logs/{}-{}{}.log", id.match.text(), player + 1,
                       id.first_game == 1 ? "" : fmt::format(".game{}", id.first_game));
}

std::string log_heading(int game) {
    return fmt::format("{}{}", game_heading, game);
}

std::string read_log(const Path& folder, const Path& file) {
    return printable_lines(read_end_of(folder / file, 16 << 20));
}

// After a gap in a long log, no line is known to be a game's until the next heading.
std::string read_log(const Path& folder, UnitId unit, int player, std::optional<int> game) {
    std::string log = read_log(folder, log_file(unit, player));
    if (!game) return log;
    std::string text;
    bool wanted = game == unit.first_game;
    for (const std::string_view line : lines_of(log)) {
        const bool heading = line.starts_with(game_heading);
        if (heading) wanted = line == log_heading(*game);
        if (wanted && !heading) (text += line) += '\n';
        if (line.ends_with(" bytes left out]")) wanted = false;
    }
    return text;
}

}  // namespace arbitro
