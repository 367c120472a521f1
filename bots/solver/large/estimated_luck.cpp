#include "bots/solver/large/estimated_luck.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "bots/solver/large/listing.hpp"

namespace arbitro::solver {

// V is fixed by one set of codes, and averaged over another. Both are all that fit, or else two even samples.
double estimated_luck(const Variant& variant, std::span<const sdk::Turn> turns, Random& random) {
    std::array<std::vector<Code>, 2> sets;
    for (std::vector<Code>& set : sets)
        std::generate_n(std::back_inserter(set), variant.size() > 30'000 ? 30'000 : 0,
                        [&] { return variant.draw(random); });
    bool are_all = false;
    double luck = 0;
    for (std::size_t turn = 0; turn < turns.size(); ++turn) {
        const Code& guess = turns[turn].guess;
        const Clue clue = turns[turn].clue;
        const auto all = are_all || sets[0].size() > 1000
                             ? std::nullopt
                             : list_fitting(Evidence(variant, turns.first(turn)), 300'000, 10'000'000);
        if (all) {
            sets[0].clear();
            for (const Pegs& code : *all) sets[0].push_back(code_of(variant, code));
            sets[1] = sets[0];
            are_all = true;
        }
        std::map<Clue, double> sizes;
        for (const Code& code : sets[0]) ++sizes[score(code, guess)];
        const auto guesses_after = [&](Clue given) {
            const double codes = std::max(sizes[given], 1.0);
            return are_all && variant.is_hit(given)
                       ? 0
                       : 1 + std::log(codes) / std::log(24) + (are_all ? 0.45 * (1 - 1 / codes) : 0);
        };
        if (are_all || sets[1].size() >= 30) {
            luck += guesses_after(clue);
            for (const Code& code : sets[1])
                luck -= guesses_after(score(code, guess)) / static_cast<double>(sets[1].size());
        }
        for (std::vector<Code>& set : sets)
            std::erase_if(set, [&](const Code& code) { return score(code, guess) != clue; });
    }
    return luck;
}

}  // namespace arbitro::solver
