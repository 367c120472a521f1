#include "bots/solver/large/evidence.hpp"

#include <algorithm>

namespace arbitro::solver {

Pegs pegs_of(const Variant& variant, const Code& code) {
    Pegs pegs{};
    for (int place = 0; place < code.length(); ++place)
        pegs[place] = static_cast<std::uint8_t>(code[place] - variant.lowest());
    return pegs;
}

Code code_of(const Variant& variant, const Pegs& pegs) {
    Code code;
    for (int place = 0; place < variant.length(); ++place) code.append(variant.digits()[pegs[place]]);
    return code;
}

Evidence::Evidence(const Variant& board, std::span<const sdk::Turn> turns) : variant(board), history(turns) {
    for (int lane = 0; const sdk::Turn& turn : turns.last(std::min<std::size_t>(turns.size(), PerGuess::guesses))) {
        const Pegs guess = pegs_of(variant, turn.guess);
        std::array<int, Variant::max_symbols> copies{};
        for (int place = 0; place < variant.length(); ++place) {
            at[place][guess[place]].of[lane] = 1;
            more_than[guess[place]][copies[guess[place]]++].of[lane] = 1;
        }
        muertos.of[lane] = static_cast<std::uint8_t>(turn.clue.muertos);
        common.of[lane++] = static_cast<std::uint8_t>(turn.clue.muertos + turn.clue.heridos);
    }
}

bool Evidence::admits(const Pegs& pegs) const {
    const Code code = code_of(variant, pegs);
    return std::ranges::all_of(history, [&](const sdk::Turn& turn) { return score(code, turn.guess) == turn.clue; });
}

}  // namespace arbitro::solver
