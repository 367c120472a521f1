#include "brackets/format.hpp"

#include <algorithm>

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
        drawn.emplace_back(seeds_.for_draw(phase, setup_.entrants[row.entrant].name), row.entrant);
    }
    std::ranges::sort(drawn);
    std::vector<EntrantId> field;
    field.reserve(drawn.size());
    for (const auto& [place, entrant] : drawn) field.push_back(entrant);
    return field;
}

std::unique_ptr<Format> make_format(const Setup& setup) {
    for (const Ruling& ruling : setup.rulings) {
        const bool names_entrant = ruling.kind != RulingKind::rematch || ruling.joins_draw;
        if (names_entrant && setup.entrant_named(ruling.entrant) == nobody) {
            throw InputError("a ruling is about " + quote(ruling.entrant) + ", which is not an entrant");
        }
    }
    return setup.traits().make(setup);
}

}  // namespace arbitro
