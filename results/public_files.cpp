#include "results/public_files.hpp"

#include "results/standings_json.hpp"

namespace arbitro {

PublicFiles::PublicFiles(Ledger& ledger) : ledger_(ledger), games_(ledger.folder() / games_file_name) {
    ledger_.store().commit();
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
    const Bracket& bracket = ledger_.bracket();
    while (next_.phase <= std::ssize(bracket.phases())) {
        const Pairing* pairing = bracket.find(next_);
        if (pairing == nullptr) {
            next_ = {next_.phase + 1, 1};
            continue;
        }
        if (!pairing->result) break;
        ledger_.each_unit(next_, [this](const UnitRecord& unit) { games_.write(unit.games); });
        ++next_.match;
    }
    games_.flush();
}

void PublicFiles::write_standings() const {
    OutputFile file(ledger_.folder() / standings_file_name);
    print_standings_json(ledger_.bracket(), ledger_.started(), [&](std::string_view piece) { file.write(piece); });
    file.put_in_place();
}

}  // namespace arbitro
