#include "referee/tools/check/clue_style.hpp"

#include <fmt/core.h>

#include "referee/seats/tape_seat.hpp"

namespace arbitro {
namespace {

/// A style that is tried has no character that needs an escape.
std::string clue_style_line(const ClueStyle& style) {
    return fmt::format(R"(clue_style = "{}")", style.value());
}

std::string place_for_keys(const Entry& entry) {
    // A tournament file's entrant is listed at a line, and its keys override those of a bot.toml.
    const std::size_t line = entry.origin.find_last_not_of("0123456789");
    if (line != std::string::npos && entry.origin[line] == ':') return "in its [[entrant]] table, at " + entry.origin;
    const bool has_folder = entry.submission && entry.submission->file_name.empty();
    if (has_folder) return "in " + shown(entry.submission->source / "bot.toml");
    return "in its [[entrant]] table of the tournament file, or in the bot.toml of a folder that holds it";
}

}  // namespace

void check_clue_style(Check& check, Launcher& launcher, const Entry& entry, const Rules& rules, std::uint64_t seed) {
    const StyleFinding finding = try_clue_styles({launcher, entry.program, rules, "bot"}, seed);
    if (finding.detail.empty()) return;
    check.state = finding.better ? Check::State::failed : Check::State::passed;
    check.detail = finding.detail;
    if (!finding.better) return;
    check.fault = finding.fault;
    check.transcript = finding.transcript;
    check.detail +=
        fmt::format("; it plays with this line {}; {}", place_for_keys(entry), clue_style_line(*finding.better));
}

}  // namespace arbitro
