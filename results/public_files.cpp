#include "results/public_files.hpp"

#include "results/game_lines.hpp"
#include "results/site/icalendar.hpp"
#include "results/site/publish.hpp"
#include "results/standings_json.hpp"

namespace arbitro {

PublicFiles::PublicFiles(Ledger& ledger) : ledger_(ledger), games_(ledger.folder() / games_file_name) {
    ledger_.store().commit();
    if (!ledger_.bracket().setup().rulings.empty()) write_superseded();
    append_games();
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
    games_.flush();
}

void PublicFiles::write_superseded() const {
    OutputFile file(ledger_.folder() / superseded_file_name);
    ledger_.store().each_superseded([&](int ruling, std::string_view lines) {
        for (const std::string_view line : lines_of(lines)) file.write(superseded_line(line, ruling));
    });
    file.put_in_place();
}

void PublicFiles::write_standings() const {
    OutputFile file(ledger_.folder() / standings_file_name);
    print_standings_json(
        ledger_.bracket(), ledger_.started(), [&](std::string_view piece) { file.write(piece); }, ledger_.warnings());
    file.put_in_place();
}

void PublicFiles::write_calendar() {
    const std::pair reached(ledger_.bracket().phases().size(), ledger_.bracket().finished());
    if (std::exchange(in_calendar_, reached) == reached) return;
    const std::optional<Timetable> timetable = Timetable::stored_in(ledger_.store());
    if (!timetable) return;
    const std::string text = icalendar(ledger_.bracket(), *timetable);
    replace_file(ledger_.folder() / calendar_file_name, text);
    if (has_site(ledger_.folder())) replace_file(ledger_.folder() / site_folder_name / calendar_file_name, text);
}

}  // namespace arbitro
