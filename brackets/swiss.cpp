// A fixed number of rounds for points, in each of which entrants with like scores meet.

#include <algorithm>
#include <bit>

#include "brackets/format.hpp"
#include "brackets/pairing_up.hpp"
#include "brackets/round_robin.hpp"

namespace arbitro {
namespace {

class Swiss final : public Format {
public:
    explicit Swiss(const Setup& setup) : Format(setup), rounds_of_(rows_.size()) {
        for (Standing& row : rows_) row.half_points = 0;
        // One more than a knockout's, but no more than a league's.
        const std::size_t field = std::max<std::size_t>(field_in_draw_order(1).size(), 2);
        const auto suited = std::min<std::size_t>(std::bit_width(field - 1) + 1, field - 1 + field % 2);
        rounds_ = setup.options.rounds > 0 ? setup.options.rounds : static_cast<int>(suited);
    }

    std::optional<Phase> draw(int number) override {
        table_.disqualify(rows_);
        std::vector<EntrantId> field = field_in_draw_order(number);
        if (number > rounds_ || field.size() < 2) return std::nullopt;
        const std::vector<Standing> rows = credited();
        std::ranges::stable_sort(field, std::greater(), [&](EntrantId entrant) { return rows[entrant].half_points; });
        for (const EntrantId entrant : field) rows_[entrant].phase = number;

        Phase phase{.number = number};
        if (field.size() % 2 == 1) {
            const auto byes = [&](EntrantId entrant) { return std::ranges::count(rounds_of_[entrant], nobody); };
            phase.byes = {*std::ranges::min_element(field.rbegin(), field.rend(), {}, byes)};
            std::erase(field, phase.byes[0]);
            rounds_of_[phase.byes[0]].push_back(nobody);
        }
        fold_score_groups(field, rows);
        for (auto [first, next] : nearest_fresh_pairs(field)) {
            if (number % 2 == 0) std::swap(first, next);
            phase.matches.push_back(
                {{field[first], field[next]}, plan_for_points(setup_.rules, setup_.options.games_per_pairing)});
        }
        return phase;
    }

    void settle(MatchId id, Pairing& pairing) override {
        table_.add(id, pairing);
        for (const int player : {0, 1}) rounds_of_[pairing.players[player]].push_back(pairing.players[1 - player]);
    }

    std::vector<Standing> standings() const override {
        using namespace criteria;
        std::vector<Standing> rows = credited();
        for (Standing& row : rows) {
            row.half_buchholz = 0;
            if (row.struck_off()) continue;
            for (const EntrantId rival : rounds_of_[row.entrant])
                *row.half_buchholz += *(counts_as_bye(rival) ? row : rows[rival]).half_points;
        }
        sort_standings(rows, std::array{fault, withdrawn, points, buchholz, mean_guesses, lot});
        return rows;
    }

private:
    bool counts_as_bye(EntrantId rival) const { return rival == nobody || rows_[rival].struck_off(); }

    /// By EntrantId. A bye is worth half a match's points: programs are close, so all of them would be a prize.
    std::vector<Standing> credited() const {
        std::vector<Standing> rows = rows_;
        table_.credit(rows);
        for (Standing& row : rows) {
            for (const EntrantId rival : rounds_of_[row.entrant]) {
                if (!row.struck_off() && counts_as_bye(rival)) *row.half_points += setup_.options.games_per_pairing;
            }
        }
        return rows;
    }

    /// Orders each group of one score so that neighbours are from its upper half and its lower. One that is left over
    /// has the first of the next group for its neighbour.
    static void fold_score_groups(std::vector<EntrantId>& field, const std::vector<Standing>& rows) {
        for (auto start = field.begin(); start != field.end();) {
            const auto differs = [&](EntrantId other) { return rows[other].half_points != rows[*start].half_points; };
            const std::vector group(start, std::find_if(start, field.end(), differs));
            const std::size_t half = group.size() / 2;
            for (std::size_t i = 0; i < 2 * half; ++i) *start++ = group[i / 2 + i % 2 * half];
            if (group.size() % 2 == 1) start += 2;
        }
    }

    /// With as few rematches as there can be, and between places as near as that allows, to within a factor of two.
    std::vector<std::pair<int, int>> nearest_fresh_pairs(const std::vector<EntrantId>& field) const {
        const auto count = static_cast<int>(field.size());
        const auto have_met = [&](int a, int b) { return std::ranges::count(rounds_of_[field[a]], field[b]) > 0; };
        for (int reach = 4;; reach *= 2) {
            auto pairs = pair_up(count, [&](int a, int b) { return b - a <= reach && !have_met(a, b); });
            const auto is_poor = [&](const auto& pair) {
                return pair.second - pair.first > reach || have_met(pair.first, pair.second);
            };
            if (reach >= count || std::ranges::none_of(pairs, is_poor)) return pairs;
        }
    }

    int rounds_ = 0;
    PointsTable table_;
    std::vector<std::vector<EntrantId>> rounds_of_;  ///< By EntrantId: its opponent in each, or `nobody` for a bye.
};

}  // namespace

const FormatTraits swiss_traits{
    .name = "swiss", .for_points = true, .can_be_seeded = true, .has_rounds = true, .make = construct_format<Swiss>};

}  // namespace arbitro
