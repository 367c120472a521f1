// One phase, for points: of every pair, or in a gauntlet of the pairs with the first entrant listed.

#include <algorithm>

#include "brackets/format.hpp"
#include "brackets/round_robin.hpp"
#include "protocol/errors.hpp"

namespace arbitro {
namespace {

class League final : public Format {
public:
    explicit League(const Setup& setup) : Format(setup) {
        for (Standing& row : rows_) row.half_points = 0;
    }

    std::optional<Phase> draw(int number) override {
        if (number > 1) {
            table_.disqualify(rows_);
            return std::nullopt;
        }
        Phase phase{.number = number, .matches = fixtures()};
        if (phase.matches.empty()) return std::nullopt;
        for (const Pairing& pairing : phase.matches) {
            for (const EntrantId player : pairing.players) rows_[player].phase = number;
        }
        return phase;
    }

    void settle(MatchId id, Pairing& pairing) override { table_.add(id, pairing); }

    std::vector<Standing> standings() const override {
        using namespace criteria;
        std::vector<Standing> rows = rows_;
        table_.credit(rows);
        sort_standings(rows, std::array{fault, withdrawn, by_share() ? points_share : points, mean_guesses, lot});
        return rows;
    }

    // Without its challenger a gauntlet has no game that counts, and nothing tells two rivals apart.
    bool is_decided() const override {
        return !by_share() || !rows_[challenger].struck_off() ||
               std::ranges::count_if(rows_, [](const Standing& row) { return !row.struck_off(); }) == 1;
    }

private:
    static constexpr EntrantId challenger = 0;

    bool by_share() const { return setup_.traits().has_challenger && setup_.rules.version > 1; }

    std::vector<Pairing> fixtures() const {
        const MatchPlan plan = plan_for_points(setup_.rules, setup_.options.games_per_pairing);
        const bool gauntlet = setup_.traits().has_challenger;
        std::vector<EntrantId> field = field_in_draw_order(1);
        const std::vector<EntrantId> late = take_late(field);

        std::vector<Pairing> matches;
        if (gauntlet) {
            field.insert(field.end(), late.begin(), late.end());
            if (std::erase(field, challenger) == 0) return {};
            for (const EntrantId rival : field) matches.push_back({{challenger, rival}, plan});
            return matches;
        }
        pair_all(field, plan, matches);
        for (const EntrantId entrant : late) {
            for (const EntrantId rival : field) {
                matches.push_back(
                    {matches.size() % 2 == 0 ? std::array{entrant, rival} : std::array{rival, entrant}, plan});
            }
            field.push_back(entrant);
        }
        return matches;
    }

    PointsTable table_;
};

std::unique_ptr<Format> make_league(const Setup& setup) {
    const auto drawn = static_cast<std::size_t>(
        std::ranges::count_if(setup.entrants, [](const Entrant& entrant) { return !entrant.build_fault; }));
    const std::size_t pairings = setup.traits().has_challenger ? drawn - 1 : pairs_among(drawn);
    if (drawn > 0 && pairings > max_pairings) {
        throw InputError("a " + std::string(name_of(setup.format)) + " of " + std::to_string(drawn) + " entrants has " +
                         std::to_string(pairings) + " pairings, and the limit is " + std::to_string(max_pairings) +
                         ": split the field, or use the contest or knockout format");
    }
    if (setup.options.games_per_pairing < 1) throw InputError("games_per_pairing must be at least 1");
    return std::make_unique<League>(setup);
}

}  // namespace

const FormatTraits league_traits{.name = "league", .for_points = true, .one_phase = true, .make = make_league};
const FormatTraits gauntlet_traits{
    .name = "gauntlet", .for_points = true, .one_phase = true, .has_challenger = true, .make = make_league};

}  // namespace arbitro
