#include "referee/author/check/clue_style.hpp"

#include <fmt/core.h>

#include "referee/seats/tape_seat.hpp"

namespace arbitro {
namespace {

/// A style that is tried has no character that needs an escape.
std::string clue_style_line(const ClueStyle& style) {
    return fmt::format(R"(clue_style = "{}")", style.value());
}

std::string place_for_keys(const Entry& entry) {
    // An entrant's keys in a tournament file override those of a bot.toml.
    if (entry.origin.is_table) return "in its [[entrant]] table, at " + entry.origin.place;
    const bool has_folder = entry.submission && entry.submission->file_name.empty();
    if (has_folder) return "in " + shown(entry.submission->source / "bot.toml");
    return "in its [[entrant]] table of the tournament file, or in the bot.toml of a folder that holds it";
}

}  // namespace

void check_clue_style(Check& check, Launcher& launcher, const Entry& entry, const Rules& rules, std::uint64_t seed) {
    const StyleFinding finding = try_clue_styles({launcher, entry.program, rules, "bot"}, seed);
    if (finding.detail.empty()) return;
    if (!finding.better) return check.pass(finding.detail);
    const std::string line = clue_style_line(*finding.better);
    check.fail(
        {.kind = finding.fault,
         .detail = fmt::format("{}; it plays with this line {}; {}", finding.detail, place_for_keys(entry), line),
         .diagnosis = &diagnosis_of(finding.fault.value_or(FaultKind::protocol), true),
         .dialogue = finding.transcript});
    check.advice = "  The line to add:\n    " + line + '\n';
}

}  // namespace arbitro
