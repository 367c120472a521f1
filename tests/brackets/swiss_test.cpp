#include <algorithm>
#include <bit>
#include <set>

#include "brackets/amendment.hpp"
#include "brackets/pairing_up.hpp"
#include "tests/brackets/simulation.hpp"
#include "tests/support/property.hpp"

using namespace arbitro;
using namespace arbitro::simulation;

namespace {

Setup any_swiss() {
    Setup setup = field_of(FormatKind::swiss, *between(2, 65), *between(0, 1'000'000));
    setup.options.games_per_pairing = *between(1, 4);
    setup.options.rounds = *between(0, 9);
    setup.options.seeded = *between(0, 1) == 1;
    return setup;
}

/// Checks the round in play against the table and the rounds before it.
void check_swiss_round(const Bracket& bracket) {
    std::set<std::pair<EntrantId, EntrantId>> met;
    std::map<EntrantId, int> byes;
    for (const Phase& phase : std::span(bracket.phases()).first(bracket.phases().size() - 1)) {
        for (const Pairing& pairing : phase.matches) met.insert(std::minmax(pairing.players[0], pairing.players[1]));
        for (const EntrantId bye : phase.byes) ++byes[bye];
    }
    const Phase& round = bracket.phases().back();
    std::vector<EntrantId> paired;
    for (const Pairing& pairing : round.matches)
        paired.insert(paired.end(), pairing.players.begin(), pairing.players.end());
    const auto is_fresh = [&](int a, int b) { return !met.contains(std::minmax(paired[a], paired[b])); };
    int fresh = 0;
    int most_fresh = 0;
    for (int place = 0; place < std::ssize(paired); place += 2) fresh += is_fresh(place, place + 1) ? 1 : 0;
    for (const auto& [a, b] : pair_up(static_cast<int>(paired.size()), is_fresh)) most_fresh += is_fresh(a, b) ? 1 : 0;
    RC_ASSERT(fresh == most_fresh);

    std::map<EntrantId, std::int64_t> points;
    for (const Standing& row : bracket.standings()) {
        points[row.entrant] = *row.half_points;
        RC_ASSERT(std::ranges::count(paired, row.entrant) + std::ranges::count(round.byes, row.entrant) ==
                  (row.struck_off() ? 0 : 1));
    }
    for (const EntrantId bye : round.byes) {
        const std::int64_t before = points[bye] - bracket.setup().options.games_per_pairing;
        for (const EntrantId other : paired)
            RC_ASSERT(std::pair(byes[bye], before) <= std::pair(byes[other], points[other]));
    }
}

void check_swiss_table(const Bracket& bracket) {
    const std::vector<Standing> rows = bracket.standings();
    const std::int64_t match_points = 2 * bracket.setup().options.games_per_pairing;
    std::int64_t handed_out = 0;
    std::int64_t rounds = 0;
    for (const Standing& row : rows) {
        handed_out += *row.half_points;
        rounds += row.struck_off() ? 0 : row.phase;
    }
    RC_ASSERT(2 * handed_out == rounds * match_points);
    const auto order = [](const Standing& row) {
        return std::tuple(!row.struck_off(), row.half_points, row.half_buchholz);
    };
    RC_ASSERT(std::ranges::is_sorted(rows, std::greater(), order));
}

}  // namespace

TEST_CASE("each Swiss round has everyone once, the fewest rematches, and the bye for the lowest without one") {
    REQUIRE(rc::check([] {
        const Setup setup = any_swiss();
        const Play play = by_chance(*between(0, 3));
        Bracket bracket(setup);
        while (!bracket.finished()) {
            check_swiss_round(bracket);
            play_on(bracket, play, 1, static_cast<int>(bracket.phases().back().matches.size()));
        }
        check_swiss_table(bracket);
        RC_ASSERT(story_of(played(setup, play, 7)) == story_of(bracket));
    }));
}

TEST_CASE("a withdrawal from a Swiss changes no draw that was made, and ends its part") {
    REQUIRE(rc::check([] {
        const Play play = by_chance(1);
        Bracket before(any_swiss());
        play_on(before, play, 0, *between(0, 100));
        const std::vector<Standing> rows = before.standings();
        RC_PRE(!rows[1].struck_off());
        const EntrantId leaver = rows[*between(0, 1)].entrant;
        std::vector<MatchId> begun;
        for (const Phase& phase : before.phases()) {
            for (MatchId id{phase.number, 1}; before.find(id) != nullptr; ++id.match) {
                if (before.find(id)->result) begun.push_back(id);
            }
        }
        const Amendment amendment =
            amend(before, {.kind = RulingKind::withdraw, .entrant = before.name_of(leaver)}, {}, begun);
        RC_ASSERT(amendment.undone.empty());
        Bracket after(amendment.setup);
        for (const MatchId id : begun) after.record(id, *before.find(id)->result);
        play_on(after, play);
        for (const Phase& phase : std::span(after.phases()).subspan(before.phases().size())) {
            RC_ASSERT(
                std::ranges::none_of(phase.matches, [&](const Pairing& pairing) { return pairing.involves(leaver); }));
        }
        RC_ASSERT(row_of(after, leaver).struck_off());
        check_swiss_table(after);
    }));
}

TEST_CASE("in a seeded Swiss the upper half meets the lower, and then like scores meet") {
    Setup setup = field_of(FormatKind::swiss, 16);
    setup.options.seeded = true;
    Bracket bracket(setup);
    for (int match = 0; match < 8; ++match)
        CHECK(bracket.find({1, match + 1})->players == std::array{match, match + 8});
    for (int round = 2; round <= 4; ++round) {
        play_on(bracket, by_seniority, 0, 8);
        for (const Pairing& pairing : bracket.phases().back().matches) {
            CHECK(row_of(bracket, pairing.players[0]).points() == row_of(bracket, pairing.players[1]).points());
        }
    }
    play_on(bracket, by_seniority);
    CHECK(bracket.phases().size() == 5);
    CHECK(bracket.standings()[0].entrant == 0);
}

TEST_CASE("a Swiss of 10,000 is paired without a rematch") {
    Setup setup = field_of(FormatKind::swiss, 10'000);
    setup.options.games_per_pairing = 2;
    setup.options.rounds = 4;
    const Bracket bracket = played(setup, by_seniority);
    std::set<std::pair<EntrantId, EntrantId>> met;
    for (const Phase& phase : bracket.phases()) {
        for (const Pairing& pairing : phase.matches) met.insert(std::minmax(pairing.players[0], pairing.players[1]));
    }
    CHECK(met.size() == 20'000);
}

TEST_CASE("in a seeded knockout the byes go to the best, and the first two meet only in the final") {
    for (int entrants = 2; entrants <= 65; ++entrants) {
        Setup setup = field_of(FormatKind::knockout, entrants);
        setup.options.seeded = true;
        const Bracket bracket = played(setup, by_seniority);
        const std::vector<EntrantId>& byes = bracket.phases()[0].byes;
        CHECK(byes.size() == std::bit_ceil<unsigned>(entrants) - entrants);
        CHECK(std::ranges::all_of(byes, [&](EntrantId bye) { return bye < std::ssize(byes); }));
        CHECK(bracket.phases().back().matches[0].players == std::array{0, 1});
    }
}

TEST_CASE("a gauntlet is ranked by share of points, unless it is a stored one") {
    Setup setup = field_of(FormatKind::gauntlet, 4);
    const Play challenger_loses = [](const Bracket&, MatchId) { return scored(9, 11); };
    CHECK(played(setup, challenger_loses).standings().back().entrant == 0);
    const Play challenger_faults = [](const Bracket&, MatchId) { return fault_by(0); };
    CHECK(played(setup, challenger_faults).standings()[0].status == EntrantStatus::ranked);
    setup.rules.version = 1;
    CHECK(played(setup, challenger_loses).standings()[0].entrant == 0);
    CHECK(played(setup, challenger_faults).standings()[0].status == EntrantStatus::champion);
}
