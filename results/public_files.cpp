#include "results/public_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/errors.hpp"
#include "results/game_lines.hpp"
#include "results/site/icalendar.hpp"
#include "results/site/publish.hpp"
#include "results/standings_json.hpp"

namespace arbitro {

namespace {

std::optional<MatchId> last_match_in(const Path& games_file) try {
    const std::string end = read_end_of(games_file, 1 << 20);
    // An interruption may have left half a line.
    const std::vector<std::string_view> lines = lines_of(std::string_view(end).substr(0, end.rfind('\n') + 1));
    return lines.empty() ? std::nullopt : std::optional(parse_game_line(lines.back()).match);
} catch (const InputError&) {
    return std::nullopt;
}

}  // namespace

void refuse_store_behind_its_games(const Ledger& ledger) {
    const Bracket& bracket = ledger.bracket();
    const Path file = ledger.folder() / games_file_name;
    const std::optional<MatchId> last = bracket.finished() ? std::nullopt : last_match_in(file);
    if (!last) return;
    if (const Pairing* pairing = bracket.find(*last); pairing != nullptr && pairing->result) return;
    for (const Ruling& ruling : bracket.setup().rulings) {
        if (std::ranges::binary_search(ruling.superseded, *last)) return;
    }
    throw InputError(
        fmt::format("{} has match {}, which {} lacks. If this folder is a copy, copy it again whole, with {}-wal. To "
                    "play the missing matches again instead, move {} away",
                    shown(file), last->text(), Store::file_name, Store::file_name, games_file_name));
}

PublicFiles::PublicFiles(Ledger& ledger) : ledger_(ledger), games_(ledger.folder() / games_file_name, Sync::always) {
    refuse_store_behind_its_games(ledger);
    ledger_.store().commit();
    append_games();
    if (!ledger_.bracket().setup().rulings.empty()) write_superseded();
    games_.put_in_place();
    write_standings();
    write_calendar();
}

void PublicFiles::update() {
    ledger_.store().commit();
    append_games();
    write_standings();
    write_calendar();
}

void PublicFiles::update_site(bool wanted) const {
    if (wanted || has_site(ledger_.folder())) publish_site(ledger_);
}

void PublicFiles::append_games() {
    ledger_.each_finished(next_, [this](MatchId id, const Pairing&) {
        ledger_.each_unit(id, [this](const UnitRecord& unit) { games_.write(unit.games); });
    });
    games_.commit();
}

void PublicFiles::write_superseded() const {
    OutputFile file(ledger_.folder() / superseded_file_name, Sync::always);
    ledger_.store().each_superseded([&](int ruling, std::string_view lines) {
        for (const std::string_view line : lines_of(lines)) file.write(superseded_line(line, ruling));
    });
    file.put_in_place();
}

void PublicFiles::write_standings() const {
    OutputFile file(ledger_.folder() / standings_file_name, Sync::always);
    print_standings_json(
        ledger_.bracket(), ledger_.started(), [&](std::string_view piece) { file.write(piece); }, ledger_.warnings());
    file.put_in_place();
}

void PublicFiles::write_calendar() {
    const std::pair reached(ledger_.bracket().phases().size(), ledger_.bracket().finished());
    if (std::exchange(in_calendar_, reached) == reached) return;
    const std::optional<Timetable> timetable = Timetable::stored_in(ledger_.store());
    if (!timetable) return;
    const std::string text = icalendar(ledger_.bracket(), *timetable, ledger_.folder());
    replace_file(ledger_.folder() / calendar_file_name, text);
    if (has_site(ledger_.folder())) replace_file(ledger_.folder() / site_folder_name / calendar_file_name, text);
}

}  // namespace arbitro
