#include "bots/solver/large/in_order.hpp"

#include <algorithm>
#include <vector>

#include "bots/solver/large/evidence.hpp"

namespace arbitro::solver {
namespace {

/// Goes through the codes in ascending order, and skips each beginning that the clues rule out.
class Sweep {
public:
    /// The last guess was the lowest code that fitted, so it starts from there.
    Sweep(const Variant& variant, std::span<const sdk::Turn> turns, std::int64_t& steps_left)
        : evidence_(variant, turns),
          pegs_(turns.empty() ? Pegs() : pegs_of(variant, turns.back().guess)),
          steps_left_(steps_left) {
        for (const sdk::Turn& turn : turns)
            highest_tried_ = std::max<int>(highest_tried_, std::ranges::max(pegs_of(variant, turn.guess)));
    }

    /// None if the steps run out.
    std::optional<Code> lowest() {
        return extend(0, {}, {}) ? std::optional(code_of(evidence_.variant, pegs_)) : std::nullopt;
    }

private:
    bool extend(int place, const PerGuess& muertos, const PerGuess& common) {
        const Variant& variant = evidence_.variant;
        PerGuess room;
        room.of.fill(static_cast<std::uint8_t>(variant.length() - place));
        if (--steps_left_ < 0 || !muertos.can_reach(evidence_.muertos, room) ||
            !common.can_reach(evidence_.common, room))
            return false;
        if (place == variant.length()) return evidence_.admits(pegs_);
        for (int symbol = pegs_[place]; symbol < variant.symbols(); ++symbol) {
            if (!variant.repeats() && copies_[symbol] > 0) continue;
            pegs_[place] = static_cast<std::uint8_t>(symbol);
            if (extend(place + 1, muertos + evidence_.at[place][symbol],
                       common + evidence_.more_than[symbol][copies_[symbol]++]))
                return true;
            --copies_[symbol];
            std::fill(pegs_.begin() + place + 1, pegs_.end(), 0);
            if (symbol > highest_tried_) break;  // No clue tells the rest from this one.
        }
        return false;
    }

    const Evidence evidence_;
    Pegs pegs_;
    std::array<int, Variant::max_symbols> copies_{};
    int highest_tried_ = -1;
    std::int64_t& steps_left_;
};

}  // namespace

double mean_guesses_in_order(const Variant& variant, const std::function<Code()>& next_secret) {
    std::int64_t steps_left = 200'000'000;
    double mean = 0;
    for (int games = 1; games <= 2000; ++games) {
        const Code secret = next_secret();
        std::vector<sdk::Turn> turns;
        while (turns.empty() || turns.back().guess != secret) {
            const std::optional<Code> guess = Sweep(variant, turns, steps_left).lowest();
            if (!guess) return games > 20 ? mean : 0;
            turns.push_back({*guess, score(secret, *guess)});
        }
        mean += (static_cast<double>(turns.size()) - mean) / games;
    }
    return mean;
}

}  // namespace arbitro::solver
