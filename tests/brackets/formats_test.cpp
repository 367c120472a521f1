// What holds for every format.

#include <algorithm>
#include <set>

#include "tests/brackets/simulation.hpp"
#include "tests/support/property.hpp"

using namespace arbitro;
using namespace arbitro::simulation;

namespace {

Setup any_setup() {
    const auto format = static_cast<FormatKind>(*between(0, 4));
    Setup setup = field_of(format, *between(2, format == FormatKind::league ? 16 : 65), *between(0, 1'000'000));
    setup.options.games_per_pairing = *between(1, 5);
    setup.options.playoff_games = *between(0, 2);
    setup.prizes.resize(*between(0, 10));
    Random random(*between(0, 1'000'000));
    for (Entrant& entrant : setup.entrants) {
        entrant.exhibition = random.below(8) == 0;
        if (random.below(12) == 0) entrant.build_fault = Fault{FaultKind::build, "no"};
    }
    return setup;
}

}  // namespace

TEST_CASE("every format ends, with each entrant ranked once and for a stated reason") {
    REQUIRE(rc::check([] {
        const Setup setup = any_setup();
        const Bracket bracket = played(setup, by_chance(*between(0, 15)));
        RC_ASSERT(bracket.finished());
        const std::vector<Standing> rows = bracket.standings();
        std::set<EntrantId> ranked;
        std::size_t prizes = 0;
        const auto left = std::ranges::count_if(rows, [](const Standing& row) { return !row.struck_off(); });
        const bool void_gauntlet = setup.traits().has_challenger && row_of(bracket, 0).struck_off() && left != 1;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const Standing& row = rows[i];
            ranked.insert(row.entrant);
            RC_ASSERT(row.status != EntrantStatus::active);
            RC_ASSERT((row.status == EntrantStatus::champion) == (i == 0 && !row.fault && !void_gauntlet));
            RC_ASSERT(row.decided_by.empty() == (i + 1 == rows.size()));
            if (row.decided_by == "lot") RC_ASSERT(row.lot < rows[i + 1].lot);
            if (i > 0 && rows[i - 1].fault) RC_ASSERT(row.fault.has_value());
            const bool due =
                !void_gauntlet && !row.fault && !setup.entrants[row.entrant].exhibition && prizes < setup.prizes.size();
            RC_ASSERT(row.prize.has_value() == due);
            if (due) RC_ASSERT(*row.prize == prizes++);
            if (setup.entrants[row.entrant].build_fault) RC_ASSERT(row.phase == 0);
        }
        RC_ASSERT(ranked.size() == setup.entrants.size());
    }));
}

TEST_CASE("neither the order of entry nor the order of results changes anything") {
    REQUIRE(rc::check([] {
        Setup setup = any_setup();
        const std::string story = story_of(played(setup, by_chance(5), 1));
        std::span<Entrant> movable = std::span(setup.entrants).subspan(setup.format == FormatKind::gauntlet ? 1 : 0);
        Random(*between(0, 1000)).shuffle(movable);
        RC_ASSERT(story_of(played(setup, by_chance(5), 2)) == story);
    }));
}

TEST_CASE("the seed changes the draw") {
    for (const FormatKind format :
         {FormatKind::contest, FormatKind::knockout, FormatKind::league, FormatKind::gauntlet, FormatKind::swiss}) {
        CHECK(story_of(played(field_of(format, 16, 1), by_seniority)) !=
              story_of(played(field_of(format, 16, 2), by_seniority)));
    }
}

TEST_CASE("a match's ranges hold each of its games once, and each starts with the first player") {
    REQUIRE(rc::check([] {
        const int games = *between(1, *rc::gen::element(50, 5000, 3'000'000));
        int next = 1;
        for (const MatchPlan& range : ranges_of({.last_game = games, .replay_ties = false})) {
            RC_ASSERT(range.first_game == next);
            RC_ASSERT(range.first_game % 2 == 1);
            next = range.last_game + 1;
        }
        RC_ASSERT(next == games + 1);
    }));
    CHECK(ranges_of({.last_game = 1000, .replay_ties = false}).size() >= 16);
}
