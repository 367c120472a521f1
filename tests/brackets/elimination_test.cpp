#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "brackets/pairing_up.hpp"
#include "tests/brackets/simulation.hpp"
#include "tests/support/property.hpp"

using namespace arbitro;
using namespace arbitro::simulation;

namespace {

/// By trying every way to pair them.
int most_fresh_pairs(std::vector<int> left, const std::function<bool(int, int)>& is_fresh) {
    if (left.empty()) return 0;
    const int last = left.back();
    left.pop_back();
    int most = 0;
    for (const int partner : left) {
        std::vector<int> rest = left;
        std::erase(rest, partner);
        most = std::max(most, (is_fresh(partner, last) ? 1 : 0) + most_fresh_pairs(rest, is_fresh));
    }
    return most;
}

MatchResult always_level(const Bracket&, MatchId) {
    return scored(1, 1);
}

}  // namespace

TEST_CASE("pair_up finds as many fresh pairs as brute force does") {
    REQUIRE(rc::check([] {
        std::vector<int> places(2 * *between(1, 5));
        for (int i = 0; i < std::ssize(places); ++i) places[i] = i;
        const int seed = *between(0, 1'000'000);
        const int density = *between(15, 50);
        const auto is_fresh = [&](int a, int b) { return Random(seed * 100 + a * 10 + b).below(100) < density; };
        std::set<int> paired;
        int fresh = 0;
        for (const auto& [a, b] : pair_up(static_cast<int>(places.size()), is_fresh)) {
            paired.insert({a, b});
            fresh += is_fresh(a, b) ? 1 : 0;
        }
        RC_ASSERT(paired.size() == places.size());
        RC_ASSERT(fresh == most_fresh_pairs(places, is_fresh));
    }));
}

TEST_CASE("a contest draws all who are left, shares out byes, and has as few rematches as can be") {
    REQUIRE(rc::check([] {
        const int entrants = *between(2, *rc::gen::element(8, 65));
        const Bracket bracket = played(field_of(FormatKind::contest, entrants, *between(0, 1'000'000)),
                                       entrants <= 8 && *between(0, 3) == 0 ? Play(always_level) : by_chance(0));
        std::set<EntrantId> left;
        for (EntrantId entrant = 0; entrant < entrants; ++entrant) left.insert(entrant);
        std::map<EntrantId, int> byes;
        std::set<std::pair<EntrantId, EntrantId>> met;
        for (const Phase& phase : bracket.phases()) {
            int fewest = 1000;
            for (const EntrantId entrant : left) fewest = std::min(fewest, byes[entrant]);
            RC_ASSERT(phase.byes.size() == left.size() % 2);
            for (const EntrantId bye : phase.byes) RC_ASSERT(byes[bye] == fewest);

            const auto is_fresh = [&](int a, int b) { return !met.contains(std::minmax(a, b)); };
            if (left.size() <= 8) {
                int best = phase.byes.empty() ? most_fresh_pairs({left.begin(), left.end()}, is_fresh) : 0;
                for (const EntrantId resting : left) {
                    if (phase.byes.empty() || byes[resting] != fewest) continue;
                    std::vector<int> rest(left.begin(), left.end());
                    std::erase(rest, resting);
                    best = std::max(best, most_fresh_pairs(rest, is_fresh));
                }
                RC_ASSERT(best == std::ranges::count_if(phase.matches, [&](const Pairing& p) {
                              return is_fresh(p.players[0], p.players[1]);
                          }));
            }

            std::set<EntrantId> drawn(phase.byes.begin(), phase.byes.end());
            std::set<EntrantId> through = drawn;
            for (const EntrantId bye : phase.byes) ++byes[bye];
            for (const Pairing& pairing : phase.matches) {
                met.insert(std::minmax(pairing.players[0], pairing.players[1]));
                for (const int player : {0, 1}) {
                    RC_ASSERT(drawn.insert(pairing.players[player]).second);
                    RC_ASSERT(pairing.advanced[player] == (pairing.result->tallies[player].lost < 2));
                    if (pairing.advanced[player]) through.insert(pairing.players[player]);
                }
            }
            RC_ASSERT(drawn == left);
            left = through;
        }
    }));
}

TEST_CASE("a contest that removes nobody ends after max_stalled_phases") {
    Setup setup = field_of(FormatKind::contest, 5);
    setup.options.max_stalled_phases = 7;
    const Bracket bracket = played(setup, always_level);
    CHECK(bracket.phases().size() == 7);
    CHECK(bracket.standings()[0].status == EntrantStatus::champion);
    CHECK(bracket.standings()[4].status == EntrantStatus::ranked);
}

TEST_CASE("the last one left wins only once it has been started") {
    for (const FormatKind format : {FormatKind::contest, FormatKind::knockout}) {
        for (const bool passes : {true, false}) {
            Bracket bracket(field_of(format, 3));
            MatchResult both = fault_by(0);
            bracket.record({1, 1}, both += fault_by(1));
            REQUIRE(bracket.phases().back().is_trial());
            bracket.record({2, 1}, passes ? MatchResult() : fault_by(0));
            CHECK(bracket.finished());
            CHECK(row_of(bracket, bracket.phases()[0].byes[0]).status ==
                  (passes ? EntrantStatus::champion : EntrantStatus::disqualified));
        }
    }
}

TEST_CASE("a knockout is a fixed bracket, with byes in the first round only") {
    REQUIRE(rc::check([] {
        const auto entrants = static_cast<unsigned>(*between(2, 65));
        const Setup setup = field_of(FormatKind::knockout, static_cast<int>(entrants), *between(0, 1'000'000));
        const Bracket bracket = played(setup, by_chance(0));
        const std::vector<Phase>& phases = bracket.phases();
        RC_ASSERT((1U << phases.size()) == std::bit_ceil(entrants));
        RC_ASSERT(phases[0].byes.size() == std::bit_ceil(entrants) - entrants);
        for (std::size_t round = 0; round < phases.size(); ++round) {
            RC_ASSERT(round == 0 || phases[round].byes.empty());
            for (std::size_t i = 0; i < phases[round].matches.size(); ++i) {
                const Pairing& pairing = phases[round].matches[i];
                RC_ASSERT(pairing.plan.extra_pairs == setup.options.max_stalled_phases);
                RC_ASSERT(pairing.advanced[0] != pairing.advanced[1]);
                const int winner = pairing.advanced[0] ? 0 : 1;
                const std::int64_t lead = pairing.result->tallies[winner].won - pairing.result->tallies[1 - winner].won;
                const auto lot = [&](int player) {
                    return Seeds(setup.seed).for_lot(bracket.name_of(pairing.players[player]));
                };
                RC_ASSERT(lead > 0 || (lead == 0 && lot(winner) < lot(1 - winner)));
                if (round == 0 || round + 1 == phases.size()) continue;
                RC_ASSERT(phases[round + 1].matches[i / 2].players[i % 2] == pairing.players[winner]);
            }
        }
    }));
}

TEST_CASE("in a knockout the opponent of a disqualified entrant goes through, even from behind") {
    Bracket bracket(field_of(FormatKind::knockout, 2));
    MatchResult result = scored(1, 0);
    bracket.record({1, 1}, result += fault_by(0));
    CHECK(bracket.standings()[0].entrant == bracket.find({1, 1})->players[1]);
    CHECK(bracket.standings()[0].status == EntrantStatus::champion);
}

TEST_CASE("a playoff orders each group that touches a prize, and no other") {
    Setup setup = field_of(FormatKind::knockout, 16);
    setup.options.playoff_games = 3;
    const auto playoff_matches = [&](std::size_t prizes) {
        setup.prizes.resize(prizes);
        const Phase last = played(setup, by_seniority).phases().back();
        return last.playoff ? last.matches.size() : 0;
    };
    CHECK(playoff_matches(2) == 0);
    CHECK(playoff_matches(3) == 1);
    CHECK(playoff_matches(4) == 1);
    CHECK(playoff_matches(5) == 1 + 6);
    setup.entrants[0].exhibition = true;
    CHECK(playoff_matches(4) == 1 + 6);

    const std::vector<Standing> rows = played(setup, by_seniority).standings();
    for (int rank = 4; rank < 8; ++rank) {
        CHECK(rows[rank].points() == 3.0 * (7 - rank));
        CHECK(rows[rank].phase == 2);
        CHECK(rows[rank].status == EntrantStatus::eliminated);
        CHECK(rows[rank].decided_by == (rank < 7 ? "playoff" : "phase"));
    }
    CHECK_FALSE(rows[8].points());
}

TEST_CASE("a playoff decides the title of a stalled contest, and a fault in it disqualifies") {
    Setup setup = field_of(FormatKind::contest, 3);
    setup.options.playoff_games = 2;
    const Bracket bracket = played(setup, [](const Bracket& so_far, MatchId id) {
        if (!so_far.phases().back().playoff) return scored(1, 1);
        const Pairing& pairing = *so_far.find(id);
        return pairing.involves(0) ? fault_by(pairing.players[0] == 0 ? 0 : 1) : by_seniority(so_far, id);
    });
    CHECK(row_of(bracket, 0).status == EntrantStatus::disqualified);
    CHECK(row_of(bracket, 1).status == EntrantStatus::champion);
    CHECK(row_of(bracket, 1).decided_by == "playoff");
}
