#include <map>
#include <set>

#include "tests/brackets/simulation.hpp"
#include "tests/support/property.hpp"

using namespace arbitro;
using namespace arbitro::simulation;

TEST_CASE("a league pairs everyone once, and each is first in half of its matches") {
    for (int entrants = 2; entrants <= 65; ++entrants) {
        Setup setup = field_of(FormatKind::league, entrants);
        setup.options.games_per_pairing = 7;
        const Bracket bracket(setup);
        const std::vector<Pairing>& matches = bracket.phases()[0].matches;
        std::set<std::pair<EntrantId, EntrantId>> pairs;
        std::vector<int> firsts(entrants);
        for (const Pairing& pairing : matches) {
            if (pairing.players[0] != pairing.players[1])
                pairs.insert(std::minmax(pairing.players[0], pairing.players[1]));
            ++firsts[pairing.players[0]];
        }
        CHECK(matches[0].plan == MatchPlan{1, 7, false, 0});
        CHECK(pairs.size() == matches.size());
        CHECK(std::ssize(matches) == entrants * (entrants - 1) / 2);
        CHECK(std::ranges::max(firsts) - std::ranges::min(firsts) <= 1);
    }
}

TEST_CASE("points come from the matches between those who were not disqualified") {
    REQUIRE(rc::check([] {
        const FormatKind format = *rc::gen::element(FormatKind::league, FormatKind::gauntlet);
        const Bracket bracket = played(field_of(format, *between(2, 14), *between(0, 1'000'000)), by_chance(2));
        const std::vector<Pairing>& matches = bracket.phases()[0].matches;
        std::map<EntrantId, Fault> first_faults;
        for (const Pairing& pairing : matches) {
            for (const int player : {0, 1}) {
                if (const auto& fault = pairing.result->faults[player])
                    first_faults.emplace(pairing.players[player], *fault);
            }
        }
        std::map<EntrantId, double> points;
        for (const Pairing& pairing : matches) {
            if (first_faults.contains(pairing.players[0]) || first_faults.contains(pairing.players[1])) continue;
            for (const int player : {0, 1}) {
                const Tally& tally = pairing.result->tallies[player];
                points[pairing.players[player]] += static_cast<double>(tally.won) + static_cast<double>(tally.tied) / 2;
            }
        }
        double above = 1e9;
        for (const Standing& row : bracket.standings()) {
            RC_ASSERT(*row.points() == points[row.entrant]);
            const double figure = format == FormatKind::league ? *row.points() : row.points_share().value_or(0);
            RC_ASSERT(figure <= std::exchange(above, figure));
            RC_ASSERT(row.fault.has_value() == first_faults.contains(row.entrant));
            if (row.fault) RC_ASSERT(row.fault_match->text() == first_faults[row.entrant].detail);
        }
    }));
}

TEST_CASE("in a league a disqualification waits for the end of the phase") {
    Bracket bracket(field_of(FormatKind::league, 3));
    const EntrantId culprit = bracket.find({1, 1})->players[0];
    bracket.record({1, 1}, fault_by(0));
    CHECK(row_of(bracket, culprit).status == EntrantStatus::active);
    play_on(bracket, by_seniority);
    CHECK(row_of(bracket, culprit).status == EntrantStatus::disqualified);
    CHECK(bracket.standings()[0].points() == 20.0);
}

TEST_CASE("a gauntlet has the first entrant as the first player of each match") {
    const Bracket bracket(field_of(FormatKind::gauntlet, 9));
    std::set<EntrantId> rivals;
    for (const Pairing& pairing : bracket.phases()[0].matches) {
        CHECK(pairing.players[0] == 0);
        CHECK(rivals.insert(pairing.players[1]).second);
    }
    CHECK(rivals == std::set{1, 2, 3, 4, 5, 6, 7, 8});
}

TEST_CASE("a league of too many pairings is refused") {
    CHECK(error_from([] { make_format(field_of(FormatKind::league, 632)); }).empty());
    CHECK(mentions(error_from([] { make_format(field_of(FormatKind::league, 633)); }), "200028 pairings"));
    CHECK(mentions(error_from([] { make_format(field_of(FormatKind::gauntlet, 200'002)); }), "the limit is 200000"));
}
