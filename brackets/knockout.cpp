// A fixed single-elimination bracket.

#include <algorithm>
#include <bit>

#include "brackets/elimination.hpp"

namespace arbitro {
namespace {

/// The first round: places 2i and 2i + 1 meet. The empty places, which are byes, are spread evenly.
std::vector<EntrantId> opening_places(const std::vector<EntrantId>& field) {
    const std::size_t pairs = std::bit_ceil(field.size()) / 2;
    const std::size_t byes = 2 * pairs - field.size();
    std::vector<EntrantId> places;
    auto next = field.begin();
    for (std::size_t pair = 0; pair < pairs; ++pair) {
        const bool bye = pair * byes % pairs < byes;
        places.push_back(*next++);
        places.push_back(bye ? nobody : *next++);
    }
    return places;
}

class Knockout final : public Elimination {
public:
    using Elimination::Elimination;

private:
    std::optional<Phase> draw_among(int number, std::vector<EntrantId> field) override {
        Phase phase{.number = number};
        // A later place is empty only if both who played for it were struck off. That can leave a round with no match.
        while (phase.matches.empty()) {
            places_ = places_.empty() ? opening_places(field) : next_round();
            phase.byes.clear();
            for (std::size_t place = 0; place < places_.size(); place += 2) {
                const EntrantId upper = places_[place];
                const EntrantId lower = places_[place + 1];
                if (upper != nobody && lower != nobody) {
                    phase.matches.push_back(
                        {.players = {upper, lower}, .plan = {.extra_pairs = setup_.rules.max_stalled_phases}});
                } else if (upper != lower) {
                    phase.byes.push_back(std::max(upper, lower));
                }
            }
        }
        return phase;
    }

    std::vector<EntrantId> next_round() const {
        std::vector<EntrantId> next(places_.size() / 2, nobody);
        for (std::size_t place = 0; place < places_.size(); ++place) {
            const EntrantId entrant = places_[place];
            if (entrant != nobody && rows_[entrant].status == EntrantStatus::active) next[place / 2] = entrant;
        }
        return next;
    }

    bool is_knocked_out(const Pairing& pairing, int player) const override {
        if (pairing.result->ended_by_fault()) return false;
        const std::int64_t lead = pairing.result->tallies[player].won - pairing.result->tallies[1 - player].won;
        if (lead != 0) return lead < 0;
        const auto lot = [&](int which) { return std::pair(rows_[pairing.players[which]].lot, which); };
        return lot(player) > lot(1 - player);
    }

    std::vector<EntrantId> places_;
};

}  // namespace

const FormatTraits knockout_traits{.name = "knockout", .make = construct_format<Knockout>};

}  // namespace arbitro
