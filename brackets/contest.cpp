// The 1984 format: everyone left plays one match a phase, and whoever loses both games is out.

#include <algorithm>
#include <climits>

#include "brackets/elimination.hpp"
#include "brackets/pairing_up.hpp"

namespace arbitro {
namespace {

class Contest final : public Elimination {
public:
    explicit Contest(const Setup& setup) : Elimination(setup), pasts_(rows_.size()) {}

private:
    struct Past {
        std::vector<EntrantId> met;
        int byes = 0;
    };

    std::optional<Phase> draw_among(int number, std::vector<EntrantId> field) override {
        stalled_phases_ = field.size() == previous_field_ ? stalled_phases_ + 1 : 0;
        previous_field_ = field.size();
        if (stalled_phases_ >= setup_.options.max_stalled_phases) return std::nullopt;
        return pair_field(number, std::move(field));
    }

    bool is_knocked_out(const Pairing& pairing, int player) const override {
        return pairing.result->tallies[player].lost == 2;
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
                pasts_[field[first]].met.push_back(field[second]);
                pasts_[field[second]].met.push_back(field[first]);
            }
        }
        return phase;
    }

    std::vector<Past> pasts_;  ///< By EntrantId.
    std::size_t previous_field_ = 0;
    int stalled_phases_ = 0;
};

}  // namespace

const FormatTraits contest_traits{.name = "contest", .make = construct_format<Contest>};

}  // namespace arbitro
