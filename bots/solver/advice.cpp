#include "bots/solver/advice.hpp"

#include <algorithm>
#include <cmath>

#include "bots/solver/partition.hpp"

namespace arbitro::solver {
namespace {

Appraisal appraisal_of(const Code& guess, const PartSizes& sizes, int hit, int secrets) {
    Appraisal appraisal{.guess = guess, .may_hit = sizes[hit] != 0};
    for (int clue = 0; clue <= hit; ++clue) {
        if (sizes[clue] == 0) continue;
        const double chance = static_cast<double>(sizes[clue]) / secrets;
        const int left = clue == hit ? 0 : sizes[clue];
        ++appraisal.parts;
        appraisal.worst_left = std::max(appraisal.worst_left, left);
        appraisal.mean_left += chance * left;
        appraisal.bits -= chance * std::log2(chance);
    }
    return appraisal;
}

}  // namespace

Code Adviser::hint(History history) const {
    return space_.variant().spelled(heuristic_.choose(Fitting(space_, history).or_throw().words(), history).code());
}

Review Adviser::review(History history, const Code& guess) const {
    const std::vector<Word> secrets = Fitting(space_, history).or_throw().words();
    const int size = static_cast<int>(secrets.size());
    const Weights& weights = heuristic_.weights();
    Partition partition;
    // A guess's worth is its saving over one that leaves all the codes in one part.
    const auto judge = [&](Word word) {
        const PartSizes& sizes = partition.count(secrets, word);
        return std::pair(appraisal_of(space_.variant().spelled(word.code()), sizes, space_.hit(), size),
                         weights.of_size[size] - cost_of(sizes, space_.hit(), weights));
    };
    const auto [played, worth] = judge(Word::of(guess));
    const auto [best, best_worth] = judge(heuristic_.choose(secrets, history));
    if (worth >= best_worth) return {size, played, played, 1};
    return {size, played, best, static_cast<double>(worth) / static_cast<double>(best_worth)};
}

}  // namespace arbitro::solver
