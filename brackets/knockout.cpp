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

/// The same for a field in the order of its seeding. In each round the best that can be there would meet the worst, so
/// the first two seeds are in different halves, and the byes, which are the worst of all, go to the best.
std::vector<EntrantId> seeded_places(const std::vector<EntrantId>& field) {
    std::vector<std::size_t> seeds{0};
    while (seeds.size() < field.size()) {
        std::vector<std::size_t> round_before;
        for (const std::size_t seed : seeds)
            round_before.insert(round_before.end(), {seed, 2 * seeds.size() - 1 - seed});
        seeds = std::move(round_before);
    }
    std::vector<EntrantId> places(seeds.size());
    std::ranges::transform(seeds, places.begin(),
                           [&](std::size_t seed) { return seed < field.size() ? field[seed] : nobody; });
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
            places_ = !places_.empty()        ? next_round()
                      : setup_.options.seeded ? seeded_places(field)
                                              : opening_places(field);
            phase.byes.clear();
            for (std::size_t place = 0; place < places_.size(); place += 2) {
                const EntrantId upper = places_[place];
                const EntrantId lower = places_[place + 1];
                if (upper != nobody && lower != nobody) {
                    phase.matches.push_back(
                        {.players = {upper, lower}, .plan = {.extra_pairs = setup_.options.max_stalled_phases}});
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

const FormatTraits knockout_traits{.name = "knockout", .can_be_seeded = true, .make = construct_format<Knockout>};

}  // namespace arbitro
