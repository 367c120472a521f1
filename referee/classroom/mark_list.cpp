#include "referee/classroom/mark_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/unicode.hpp"
#include "protocol/text.hpp"
#include "referee/tournament/roster.hpp"
#include "results/game_lines.hpp"

namespace arbitro::classroom {
namespace {

constexpr std::size_t most_others_named = 5;

/// Before version 4.1, Moodle gives each member of a group its files, under the name GROUP-MEMBER.
bool are_teammates(const Warning& warning, const Setup& setup) {
    const auto group_of = [&](EntrantId entrant) {
        const std::string& name = setup.entrants[entrant].private_name();
        return name.substr(0, name.find('-'));
    };
    return std::ranges::all_of(warning.entrants,
                               [&](EntrantId one) {
                                   return setup.entrants[one].id && group_of(one) == group_of(warning.entrants[0]);
                               }) &&
           warning.entrants.size() > 1 && std::ranges::all_of(setup.entrants, [](const Entrant& one) {
               return !one.id || one.private_name().find('-') != std::string::npos;
           });
}

OwnWarning own_warning(EntrantId entrant, const Warning& warning, const Setup& setup) {
    OwnWarning own{warning.kind};
    for (const EntrantId other : warning.entrants) {
        if (own.others.size() == most_others_named) break;
        if (other != entrant) own.others.push_back(setup.entrants[other].private_name());
    }
    own.more = warning.entrants.size() - 1 - own.others.size();
    return own;
}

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

GamesReview review_of(const UnitRecord& unit, const Reviewer& reviewer) {
    GamesReview review;
    for (const GameLine& line : parse_game_lines(unit.games))
        reviewer.add(review, line.game, line.game.slot.side_of(0));
    reviewer.finish(review);
    return review;
}

/// Goes back through the tries that rulings kept, and takes any that earns more.
void keep_better(Mark& mark, MatchId match, const Ledger& ledger, const MarkList& list) {
    const std::vector<Ruling>& rulings = ledger.bracket().setup().rulings;
    for (auto number = static_cast<int>(rulings.size()); number > 0; --number) {
        const Ruling& ruling = rulings[number - 1];
        if (ruling.kind != RulingKind::replace || ruling.entrant != mark.entrant.name) continue;
        if (!ruling.keep_better) return;
        const std::optional<UnitRecord> unit = ledger.store().superseded(number, match);
        if (!unit || !unit->result || unit->result->faults[0]) continue;
        Mark earlier = mark;
        earlier.entrant.late = ruling.was_late;
        earlier.tally = unit->result->tallies[0];
        list.grade(earlier);
        if (earlier.grade.mark <= mark.grade.mark) continue;
        mark = std::move(earlier);
        mark.is_earlier_try = true;
        mark.fault = first_fault_in(*unit, 0, {});
        mark.review = [unit](const Reviewer& reviewer) { return review_of(*unit, reviewer); };
    }
}

}  // namespace

void MarkList::grade(Mark& mark) const {
    double points = mark.entrant.late ? -scale.late_penalty : 0;
    // The penalty stops at 0, so that it does not swallow an appeal.
    if (!mark.entrant.adjustments.empty()) points = std::max(points, -scale.grade(mark.tally).mark);
    for (const Adjustment& adjustment : mark.entrant.adjustments) points += scale.scaled(adjustment.points);
    mark.grade = scale.grade(mark.tally, points);
}

void MarkList::sort_by_name() {
    std::ranges::sort(marks, {}, [](const Mark& mark) { return std::pair(plain_letters(mark.name()), mark.name()); });
}

MarkList marks_of(const Ledger& ledger, const Grading& grading, const Context& context) {
    require_finished_exam(ledger);
    const Setup& setup = ledger.bracket().setup();
    std::map<EntrantId, MatchId> matches;
    MatchId first{1, 1};
    ledger.each_finished(first, [&](MatchId id, const Pairing& pairing) { matches[pairing.players[0]] = id; });
    std::map<EntrantId, std::vector<OwnWarning>> warnings;
    for (const Warning& warning : ledger.warnings()) {
        if (are_teammates(warning, setup)) continue;
        for (const EntrantId entrant : warning.entrants)
            warnings[entrant].push_back(own_warning(entrant, warning, setup));
    }
    MarkList list{setup.name == default_tournament_name ? "" : setup.name, setup.rules, setup.options.exam_games,
                  Scale::of(setup, grading, context)};
    for (const Standing& row : ledger.bracket().standings()) {
        Mark& mark = list.marks.emplace_back(Mark{.entrant = setup.entrants[row.entrant],
                                                  .withdrawn = row.status == EntrantStatus::withdrawn,
                                                  .tally = row.tally,
                                                  .warnings = std::move(warnings[row.entrant])});
        if (mark.withdrawn) continue;
        list.grade(mark);
        const std::optional<MatchId> match =
            matches.contains(row.entrant) ? std::optional(matches[row.entrant]) : std::nullopt;
        mark.fault =
            first_fault_of(ledger, row.entrant, row.tally.forfeited > 0 || row.fault ? match : std::nullopt, 0);
        std::ranges::copy_if(setup.rulings, std::back_inserter(mark.rulings), [&](const Ruling& ruling) {
            return ruling.match ? ruling.match == match : ruling.entrant == mark.entrant.name;
        });
        if (!match) continue;
        mark.review = [&ledger, match](const Reviewer& reviewer) {
            return review_of(ledger.finished_unit({*match}), reviewer);
        };
        keep_better(mark, *match, ledger, list);
    }
    list.sort_by_name();
    return list;
}

}  // namespace arbitro::classroom
