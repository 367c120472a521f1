#include "referee/games/fault_report.hpp"

#include "base/json_values.hpp"
#include "base/text.hpp"
#include "protocol/text.hpp"
#include "referee/entries/bot_toml.hpp"
#include "referee/entries/languages/error_line.hpp"
#include "results/game_lines.hpp"
#include "results/log_files.hpp"

namespace arbitro {

std::string FaultReport::last_log_line() const {
    const std::vector<std::string_view> lines = lines_of(log);
    const auto last = std::find_if(lines.rbegin(), lines.rend(), [](std::string_view line) {
        return !trim(line).empty() && !line.starts_with("# arbitro");
    });
    return last == lines.rend() || kind == FaultKind::build ? "" : printable(trim(*last).substr(0, 300));
}

FaultReport report_on(const Fault& fault, bool started, std::string dialogue, const std::string& log,
                      const Path& folder) {
    FaultReport report{.kind = fault.kind,
                       .detail = fault.detail,
                       .diagnosis = &diagnosis_of(fault, started),
                       .dialogue = std::move(dialogue),
                       .log = without_folder(printable_lines(log), folder)};
    const bool is_told =
        report.diagnosis->name.starts_with("function") && fault.detail.find(" raised ") != std::string::npos;
    const std::string cause = fault.kind == FaultKind::crash && !is_told ? error_line(report.log) : "";
    if (!cause.empty()) report.detail += "; its log says: " + cause;
    return report;
}

FaultReport report_on_build(const Fault& fault, const std::string& log) {
    return report_on(fault, false, "", log, {});
}

FaultReport report_on(const GameRecord& game, Side side, const std::string& log, const Path& folder) {
    FaultReport report =
        report_on(game.faults[side].value(), game.secrets[side].has_value(), game.transcripts[side], log, folder);
    report.game = game.slot.game;
    report.secret = game.secrets[other(side)];
    return report;
}

std::optional<FaultReport> first_fault_in(const UnitRecord& unit, int player, const Path& folder) {
    for (const std::string_view text : lines_of(unit.games)) {
        GameLine line = parse_game_line(text);
        GameRecord& game = line.game;
        const Side side = game.slot.side_of(player);
        if (!game.faults[side]) continue;
        for (const Dialogue& dialogue : unit.dialogues) {
            if (dialogue.slot != game.slot || dialogue.name != line.players[side]) continue;
            game.transcripts[side] = dialogue.lines;
            if (!dialogue.withheld.empty()) game.faults[side]->detail = dialogue.withheld;
        }
        if (folder.empty()) return report_on(game, side, "", folder);
        return report_on(game, side, read_log(folder, unit.id, player, game.slot.game),
                         std::filesystem::canonical(folder));
    }
    return std::nullopt;
}

std::optional<FaultReport> first_fault_in(const Ledger& ledger, MatchId match, int player) {
    std::optional<FaultReport> report;
    ledger.each_unit(match, [&](const UnitRecord& unit) {
        if (!report) report = first_fault_in(unit, player, ledger.folder());
    });
    return report;
}

Json json_of(const FaultReport& report, const Language& language) {
    return {{"kind", report.kind ? Json(name_of(*report.kind)) : Json()},
            {"detail", report.detail},
            {"game", or_null(report.game)},
            {"secret", report.secret ? Json(report.secret->view()) : Json()},
            {"diagnosis", report.diagnosis->name},
            {"cause", language(report.diagnosis->cause)},
            {"cure", language(report.diagnosis->cure)},
            {"dialogue", excerpt(report.dialogue)},
            {"log", report.last_log_line()},
            {"log_excerpt", excerpt(report.log)}};
}

FaultReport fault_report_from(const Json& json) {
    const auto text = [&](const char* key) { return json.at(key).is_null() ? "" : json.at(key).get<std::string>(); };
    FaultReport report{.kind = fault_kind_named(text("kind")),
                       .detail = text("detail"),
                       .diagnosis = &diagnosis_named(text("diagnosis")),
                       .dialogue = text("dialogue"),
                       .log = text("log_excerpt")};
    if (!json.at("game").is_null()) report.game = json.at("game").get<int>();
    if (!json.at("secret").is_null()) report.secret = Code::parse(text("secret"));
    return report;
}

std::string evidence_text(const FaultReport& report) {
    std::string out;
    if (!report.dialogue.empty()) out += "  The dialogue (< from the bot, > to it):\n" + indented(report.dialogue);
    if (!report.log.empty()) out += "  Its log:\n" + indented(report.log);
    return out;
}

std::string indented(std::string_view text) {
    const std::string kept = excerpt(text);
    std::string out;
    for (const std::string_view line : lines_of(kept)) out += fmt::format("    {}\n", line);
    return out;
}

}  // namespace arbitro
