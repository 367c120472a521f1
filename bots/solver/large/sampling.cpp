#include "bots/solver/large/sampling.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace arbitro::solver {

namespace {

/// A code, and how far its clues are from the true ones.
class Walker {
public:
    Walker(const Evidence& evidence, const Pegs& start) : evidence_(evidence), code_(start) {
        for (int place = 0; place < length_; ++place) {
            muertos_ = muertos_ + evidence.at[place][code_[place]];
            common_ = common_ + evidence.more_than[code_[place]][copies_[code_[place]]++];
        }
        misfit_ = distance(muertos_, evidence.muertos) + distance(common_, evidence.common);
        std::uint32_t chance = 1 << 16;
        for (std::uint32_t& one : chance_of_rise_) one = std::exchange(chance, chance / 5);
    }

    /// Swaps two places, or puts in a new symbol, or both.
    void step(std::uint64_t bits) {
        const bool is_swap = (bits & 1U) != 0;
        const bool stays = !is_swap && (bits & 2U) != 0;
        const int first = take_below(bits, length_);
        const int other = take_below(bits, length_);
        const int second = stays ? first : other;
        const int drawn = take_below(bits, symbols_);
        // The symbol at `first` gives way to that at `second`, which gives way to the new one.
        const std::uint8_t out = code_[first];
        const std::uint8_t moved = code_[second];
        const auto in = static_cast<std::uint8_t>(is_swap ? out : drawn);
        if (!repeats_ && in != out && copies_[in] > 0) return;
        const auto& at = evidence_.at;
        const PerGuess muertos = muertos_ - at[first][out] + at[first][moved] - at[second][moved] + at[second][in];
        const PerGuess common = common_ - evidence_.more_than[out][copies_[out] - 1] +
                                evidence_.more_than[in][copies_[in] - (in == out ? 1 : 0)];
        const int misfit = distance(muertos, evidence_.muertos) + distance(common, evidence_.common);
        if (bits >= chance_of_rise_[std::clamp<int>(misfit - misfit_, 0, std::ssize(chance_of_rise_) - 1)]) return;
        code_[first] = moved;
        code_[second] = in;
        --copies_[out];
        ++copies_[in];
        muertos_ = muertos;
        common_ = common;
        misfit_ = misfit;
    }

    const Pegs& code() const { return code_; }
    int misfit() const { return misfit_; }

private:
    PerGuess muertos_;
    PerGuess common_;
    const Evidence& evidence_;
    int length_ = evidence_.variant.length();
    int symbols_ = evidence_.variant.symbols();
    bool repeats_ = evidence_.variant.repeats();
    std::array<std::uint32_t, 12> chance_of_rise_{};  ///< Out of 2^16, that it takes a step which adds so much misfit.
    Pegs code_;
    std::array<int, Variant::max_symbols> copies_{};
    int misfit_ = 0;
};

}  // namespace

Pegs enlarge_sample(const Evidence& evidence, std::vector<Pegs>& sample, std::size_t wanted, std::int64_t work,
                    Random& random) {
    constexpr int shortest_walk = 200;
    constexpr int longest_walk = 100'000;
    const Variant& variant = evidence.variant;
    std::set<Pegs> known(sample.begin(), sample.end());
    Pegs nearest = pegs_of(variant, variant.draw(random));
    int least = INT32_MAX;
    while (sample.size() < wanted && work > 0) {
        Walker walker(evidence, sample.empty() ? nearest : sample[random.below(static_cast<int>(sample.size()))]);
        int steps = 0;
        for (; steps < shortest_walk || (walker.misfit() > 0 && steps < longest_walk); ++steps) {
            walker.step(random.next());
            if (walker.misfit() >= least) continue;
            if (std::ranges::count(evidence.history, code_of(variant, walker.code()), &sdk::Turn::guess) > 0) continue;
            least = walker.misfit();
            nearest = walker.code();
        }
        work -= steps;
        if (walker.misfit() == 0 && known.insert(walker.code()).second && evidence.admits(walker.code()))
            sample.push_back(walker.code());
    }
    return nearest;
}

}  // namespace arbitro::solver
