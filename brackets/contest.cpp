#include "brackets/contest.hpp"

#include <algorithm>
#include <climits>

#include "brackets/pairing_up.hpp"

namespace arbitro {
namespace {

class Contest final : public Format {
public:
    explicit Contest(const Setup& setup)
        : setup_(setup), seeds_(setup.seed), rows_(opening_standings(setup, seeds_)), pasts_(rows_.size()) {}

    std::optional<Phase> draw(int number) override {
        const std::vector<EntrantId> field = field_in_draw_order(number);
        stalled_phases_ = field.size() == previous_field_ ? stalled_phases_ + 1 : 0;
        previous_field_ = field.size();

        if (field.size() == 1 && !pasts_[field[0]].started && setup_.rules.on_fault == OnFault::disqualify) {
            return Phase{.number = number, .matches = {Pairing{.players = {field[0], nobody}}}};
        }
        if (field.size() < 2 || stalled_phases_ >= setup_.rules.max_stalled_phases) return std::nullopt;
        for (const EntrantId entrant : field) rows_[entrant].phase = number;
        return pair_field(number, field);
    }

    void settle(MatchId id, Pairing& pairing) override {
        const bool trial = pairing.players[1] == nobody;
        for (int player = 0; player < (trial ? 1 : 2); ++player) {
            Standing& row = rows_[pairing.players[player]];
            const Tally& tally = pairing.result->tallies[player];
            row.tally += tally;
            row.fault = pairing.result->faults[player];
            if (row.fault) {
                row.status = EntrantStatus::disqualified;
                if (!trial) row.fault_match = id;
            } else if (tally.lost == 2) {
                row.status = EntrantStatus::eliminated;
            }
            pairing.advanced[player] = row.status == EntrantStatus::active;
            pasts_[row.entrant].started = true;
            pasts_[row.entrant].met.push_back(pairing.players[1 - player]);
        }
    }

    std::vector<Standing> standings() const override {
        using namespace criteria;
        std::vector<Standing> rows = rows_;
        sort_standings(rows, std::array{fault, survived, phase, mean_guesses, win_share, lot});
        return rows;
    }

private:
    struct Past {
        std::vector<EntrantId> met;
        int byes = 0;
        bool started = false;
    };

    std::vector<EntrantId> field_in_draw_order(int number) const {
        std::vector<std::pair<std::uint64_t, EntrantId>> drawn;
        for (const Standing& row : rows_) {
            if (row.status != EntrantStatus::active) continue;
            drawn.emplace_back(seeds_.for_draw(number, setup_.entrants[row.entrant].name), row.entrant);
        }
        std::ranges::sort(drawn);
        std::vector<EntrantId> field;
        field.reserve(drawn.size());
        for (const auto& [place, entrant] : drawn) field.push_back(entrant);
        return field;
    }

    // In an odd field the bye goes in first, as an opponent that only those with the fewest byes have yet to meet.
    Phase pair_field(int number, std::vector<EntrantId> field) {
        int fewest_byes = INT_MAX;
        for (const EntrantId entrant : field) fewest_byes = std::min(fewest_byes, pasts_[entrant].byes);
        if (field.size() % 2 == 1) field.insert(field.begin(), nobody);

        const auto is_fresh = [&](int first, int second) {
            const Past& past = pasts_[field[second]];
            if (field[first] == nobody) return past.byes == fewest_byes;
            return std::ranges::find(past.met, field[first]) == past.met.end();
        };
        Phase phase{.number = number};
        for (const auto& [first, second] : pair_up(static_cast<int>(field.size()), is_fresh)) {
            if (field[first] == nobody) {
                phase.byes.push_back(field[second]);
                ++pasts_[field[second]].byes;
            } else {
                phase.matches.push_back({.players = {field[first], field[second]}});
            }
        }
        return phase;
    }

    const Setup& setup_;
    Seeds seeds_;
    std::vector<Standing> rows_;  ///< By EntrantId, as is pasts_.
    std::vector<Past> pasts_;
    std::size_t previous_field_ = 0;
    int stalled_phases_ = 0;
};

}  // namespace

std::unique_ptr<Format> make_contest(const Setup& setup) {
    return std::make_unique<Contest>(setup);
}

}  // namespace arbitro
