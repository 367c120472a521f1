#include "results/public_files.hpp"

#include "results/standings_json.hpp"

namespace arbitro {

PublicFiles::PublicFiles(Ledger& ledger) : ledger_(ledger), games_(ledger.folder() / games_file_name) {
    ledger_.store().commit();
    if (!ledger_.bracket().setup().rulings.empty()) write_superseded();
    append_games();
    games_.put_in_place();
    write_standings();
}

void PublicFiles::update() {
    ledger_.store().commit();
    append_games();
    write_standings();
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
        const std::string opening = R"({"ruling":)" + std::to_string(ruling) + ',';
        for (std::size_t end = 0; (end = lines.find('\n')) != std::string_view::npos; lines.remove_prefix(end + 1)) {
            file.write(opening);
            file.write(lines.substr(1, end));
        }
    });
    file.put_in_place();
}

void PublicFiles::write_standings() const {
    OutputFile file(ledger_.folder() / standings_file_name);
    print_standings_json(
        ledger_.bracket(), ledger_.started(), [&](std::string_view piece) { file.write(piece); }, ledger_.warnings());
    file.put_in_place();
}

}  // namespace arbitro
