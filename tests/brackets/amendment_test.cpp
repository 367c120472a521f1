#include "brackets/amendment.hpp"

#include <algorithm>

#include "protocol/errors.hpp"
#include "tests/brackets/simulation.hpp"
#include "tests/support/property.hpp"

using namespace arbitro;
using namespace arbitro::simulation;

namespace {

std::vector<MatchId> matches_played(const Bracket& bracket) {
    std::vector<MatchId> ids;
    for (const Phase& phase : bracket.phases()) {
        for (MatchId id{phase.number, 1}; bracket.find(id) != nullptr; ++id.match) {
            if (bracket.find(id)->result && !bracket.find(id)->walkover) ids.push_back(id);
        }
    }
    return ids;
}

/// As a store is read again after a ruling.
Bracket under(const Bracket& before, const Ruling& ruling) {
    const std::vector<MatchId> ids = matches_played(before);
    const Amendment amendment = amend(before, ruling, Entrant{.name = ruling.entrant}, ids);
    Bracket after(amendment.setup);
    for (const MatchId id : ids) {
        if (!std::ranges::binary_search(amendment.undone, id)) after.record(id, *before.find(id)->result);
    }
    return after;
}

const std::vector<MatchId>& superseded_in(const Bracket& bracket) {
    return bracket.setup().rulings.back().superseded;
}

}  // namespace

TEST_CASE("after any rulings a tournament still ends, and replays from its setup and results alone") {
    REQUIRE(rc::check([] {
        Setup setup = field_of(static_cast<FormatKind>(*between(0, 3)), *between(2, 12), *between(0, 1'000'000));
        setup.options.playoff_games = *between(0, 1);
        setup.prizes.resize(5);
        if (*between(0, 2) == 0) setup.entrants[*between(0, 1)].build_fault = Fault{FaultKind::build, "no"};
        Bracket bracket(setup);
        for (int step = 0; step < 6; ++step) {
            play_on(bracket, by_chance(4), step, *between(0, 20));
            const auto kind = static_cast<RulingKind>(*between(0, 3));
            Ruling ruling{.kind = kind,
                          .entrant = "e" + std::to_string(kind == RulingKind::add ? 20 + step : *between(0, 5))};
            if (kind == RulingKind::rematch) ruling = {.kind = kind, .match = MatchId{*between(1, 2), *between(1, 2)}};
            try {
                bracket = under(bracket, ruling);
            } catch (const InputError&) {
                continue;
            }
            const EntrantId subject = bracket.setup().entrant_named(ruling.entrant);
            if (ruling.match) RC_ASSERT(!bracket.find(*ruling.match)->result);
            for (const MatchId id : matches_played(bracket)) {
                if (kind == RulingKind::replace) RC_ASSERT(!bracket.find(id)->involves(subject));
            }
            for (const Ruling& made : bracket.setup().rulings) {
                if (made.kind != RulingKind::withdraw || bracket.finished()) continue;
                for (const Pairing& pairing : bracket.phases().back().matches) {
                    RC_ASSERT(pairing.result || !pairing.involves(bracket.setup().entrant_named(made.entrant)));
                }
            }
        }
        play_on(bracket, by_chance(4));
        for (const Ruling& made : bracket.setup().rulings) {
            if (made.kind == RulingKind::withdraw)
                RC_ASSERT(row_of(bracket, bracket.setup().entrant_named(made.entrant)).struck_off());
        }
        const Bracket replayed =
            played(bracket.setup(), [&](const Bracket&, MatchId id) { return *bracket.find(id)->result; });
        RC_ASSERT(story_of(replayed) == story_of(bracket));
    }));
}

TEST_CASE("in a league a ruling undoes only the matches that it is about") {
    const Bracket league = played(field_of(FormatKind::league, 6), by_seniority);
    const Bracket added = under(league, {.kind = RulingKind::add, .entrant = "late"});
    CHECK(superseded_in(added).empty());
    CHECK(added.phases()[0].matches.size() == 21);
    CHECK(superseded_in(under(league, {.kind = RulingKind::replace, .entrant = "e2"})).size() == 5);
    CHECK(superseded_in(under(league, {.kind = RulingKind::rematch, .match = MatchId{1, 9}})) ==
          std::vector<MatchId>{{1, 9}});

    const Bracket without = under(league, {.kind = RulingKind::withdraw, .entrant = "e0"});
    CHECK(without.finished());
    CHECK(superseded_in(without).empty());
    CHECK(superseded_in(under(without, {.kind = RulingKind::replace, .entrant = "e2"})).size() == 5);
    CHECK(row_of(without, 1).status == EntrantStatus::champion);
    CHECK(row_of(without, 1).tally == Tally{.won = 80});
    CHECK(without.standings()[4].decided_by == "withdrawn");
}

TEST_CASE("in a knockout a rematch undoes the later phases, and a withdrawal is a walkover") {
    Bracket bracket(field_of(FormatKind::knockout, 8));
    play_on(bracket, by_seniority, 0, 6);
    const std::vector<MatchId> undone{{1, 2}, {2, 1}, {2, 2}};
    CHECK(superseded_in(under(bracket, {.kind = RulingKind::rematch, .match = MatchId{1, 2}})) == undone);

    const Bracket without = under(bracket, {.kind = RulingKind::withdraw, .entrant = "e0"});
    CHECK(superseded_in(without).empty());
    CHECK(without.find({3, 1})->walkover);
    CHECK(without.find({3, 1})->involves(without.standings()[0].entrant));
    CHECK(without.standings()[0].status == EntrantStatus::champion);
    CHECK(without.standings()[7].entrant == 0);

    const MatchId unrelated{1, without.find({1, 1})->involves(0) ? 2 : 1};
    CHECK(superseded_in(under(without, {.kind = RulingKind::rematch, .match = unrelated})).size() == 3);
}

TEST_CASE("a withdrawal brings back nobody who was out") {
    for (const FormatKind format : {FormatKind::contest, FormatKind::knockout, FormatKind::league}) {
        for (const MatchResult& result : {fault_by(1), scored(2, 0)}) {
            Bracket bracket(field_of(format, 4));
            const auto [winner, loser] = bracket.find({1, 1})->players;
            bracket.record({1, 1}, result);
            bracket = under(bracket, {.kind = RulingKind::withdraw, .entrant = bracket.name_of(winner)});
            play_on(bracket, by_seniority);
            CHECK(bracket.find({1, 1})->result == result);
            CHECK(row_of(bracket, winner).status == EntrantStatus::withdrawn);
            CHECK(row_of(bracket, loser).fault == result.faults[1]);
            CHECK(row_of(bracket, loser).phase == 1);
        }
    }
}

TEST_CASE("each ruling changes the bots' seeds") {
    const Bracket first = played(field_of(FormatKind::league, 2), by_seniority);
    const Bracket next = under(first, {.kind = RulingKind::rematch, .match = MatchId{1, 1}});
    CHECK(play_seed(first.setup()) == "0");
    CHECK(play_seed(next.setup()) == "0\nruling ");
    CHECK(play_seed(under(next, {.kind = RulingKind::add, .entrant = "x", .salt = "ab"}).setup()) ==
          "0\nruling \nruling ab");
}
