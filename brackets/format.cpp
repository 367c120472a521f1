#include "brackets/format.hpp"

#include <algorithm>

#include "brackets/round_robin.hpp"
#include "protocol/errors.hpp"
#include "protocol/text.hpp"

namespace arbitro {

void Format::withdraw(EntrantId entrant) {
    if (!rows_[entrant].fault) rows_[entrant].status = EntrantStatus::withdrawn;
}

std::vector<EntrantId> Format::field_in_draw_order(int phase) const {
    std::vector<std::pair<std::uint64_t, EntrantId>> drawn;
    for (const Standing& row : rows_) {
        if (row.status != EntrantStatus::active) continue;
        drawn.emplace_back(setup_.options.seeded ? 0 : seeds_.for_draw(phase, setup_.entrants[row.entrant].name),
                           row.entrant);
    }
    std::ranges::sort(drawn);
    std::vector<EntrantId> field;
    field.reserve(drawn.size());
    for (const auto& [place, entrant] : drawn) field.push_back(entrant);
    return field;
}

std::vector<EntrantId> Format::take_late(std::vector<EntrantId>& field) const {
    std::vector<EntrantId> late;
    for (const Ruling& ruling : setup_.rulings) {
        if (!ruling.joins_draw) continue;
        const EntrantId entrant = setup_.entrant_named(ruling.entrant);
        if (std::erase(field, entrant) > 0) late.push_back(entrant);
    }
    return late;
}

std::unique_ptr<Format> make_format(const Setup& setup) {
    const Rules& rules = setup.rules;
    const FormatOptions& options = setup.options;
    const std::string name(setup.traits().name);
    if (options.seeded && !setup.traits().can_be_seeded)
        throw InputError("seeding is for a knockout or a swiss, and this is a " + name);
    if (options.rounds > 0 && !setup.traits().has_rounds)
        throw InputError("rounds is for a swiss, and this is a " + name);
    if (!setup.traits().has_examiner && (options.exam_games + rules.exam_limit > 0 || rules.exam_time))
        throw InputError("exam_games, exam_limit and exam_time are for an exam, and this is a " + name);
    if (rules.give_up_after > 0 && std::max(options.games_per_pairing, options.playoff_games) > max_whole_match) {
        throw InputError("with give_up_after, a match may have " + std::to_string(max_whole_match) + " games at most");
    }
    for (const Ruling& ruling : setup.rulings) {
        const bool names_entrant = ruling.kind != RulingKind::rematch || ruling.joins_draw;
        if (names_entrant && setup.entrant_named(ruling.entrant) == nobody) {
            throw InputError("a ruling is about " + quote(ruling.entrant) + ", which is not an entrant");
        }
    }
    return setup.traits().make(setup);
}

}  // namespace arbitro
