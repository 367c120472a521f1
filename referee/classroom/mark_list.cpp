#include "referee/classroom/mark_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/unicode.hpp"
#include "protocol/text.hpp"
#include "referee/tournament/roster.hpp"

namespace arbitro::classroom {
namespace {

constexpr std::size_t most_others_named = 5;

OwnWarning own_warning(EntrantId entrant, const Warning& warning, const Setup& setup) {
    OwnWarning own{warning.kind};
    for (const EntrantId other : warning.entrants) {
        if (own.others.size() == most_others_named) break;
        if (other != entrant) own.others.push_back(setup.entrants[other].private_name());
    }
    own.more = warning.entrants.size() - 1 - own.others.size();
    return own;
}

}  // namespace

void require_finished_exam(const Ledger& ledger) {
    const Setup& setup = ledger.bracket().setup();
    if (setup.format != FormatKind::exam) {
        throw InputError(fmt::format("{} holds a {}, and marks come from an exam; run the entries with --format exam",
                                     shown(ledger.folder()), name_of(setup.format)));
    }
    if (!ledger.bracket().finished()) {
        throw InputError(
            fmt::format("the exam is not over; carry on with \"arbitro resume {}\"", shown_for_shell(ledger.folder())));
    }
}

std::vector<Mark> marks_of(const Ledger& ledger, const Scale& scale) {
    const Setup& setup = ledger.bracket().setup();
    std::map<EntrantId, MatchId> matches;
    MatchId first{1, 1};
    ledger.each_finished(first, [&](MatchId id, const Pairing& pairing) { matches[pairing.players[0]] = id; });
    std::map<EntrantId, std::vector<OwnWarning>> warnings;
    for (const Warning& warning : ledger.warnings()) {
        for (const EntrantId entrant : warning.entrants)
            warnings[entrant].push_back(own_warning(entrant, warning, setup));
    }

    std::vector<Mark> marks;
    for (const Standing& row : ledger.bracket().standings()) {
        Mark& mark = marks.emplace_back(Mark{
            .standing = row, .entrant = &setup.entrants[row.entrant], .warnings = std::move(warnings[row.entrant])});
        if (row.status == EntrantStatus::withdrawn) continue;
        if (matches.contains(row.entrant)) mark.match = matches[row.entrant];
        const bool late = mark.entrant->late;
        mark.mark = mark.earns_nothing() ? 0 : scale.mark_for(*row.score(), late);
        if (const auto scores = row.score_interval(); scores && !mark.earns_nothing()) {
            mark.interval = {scale.mark_for((*scores)[1], late), scale.mark_for((*scores)[0], late)};
        }
        mark.fault =
            first_fault_of(ledger, row.entrant, row.tally.forfeited > 0 || row.fault ? mark.match : std::nullopt, 0);
    }
    std::ranges::sort(marks, {}, [](const Mark& mark) { return std::pair(plain_letters(mark.name()), mark.name()); });
    return marks;
}

}  // namespace arbitro::classroom
