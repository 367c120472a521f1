#pragma once

#include <bit>
#include <vector>

#include "bots/solver/kernels.hpp"

namespace arbitro::solver {

/// Codes of one length, laid out for the kernels.
class CodeTable {
public:
    /// At least one code, in ascending order.
    explicit CodeTable(std::vector<Word> words);

    int length() const { return length_; }
    int size() const { return static_cast<int>(words_.size()); }
    Word operator[](int index) const { return words_[index]; }
    Words words() const { return words_; }
    std::span<const Block> blocks() const { return blocks_; }

    /// The cost of each code as a guess.
    void weigh(Words secrets, const Weights& weights, std::vector<std::int64_t>& costs) const;

private:
    std::vector<Word> words_;
    int length_;
    AlignedVector<Block> blocks_;
};

/// The merit of each code of a table as a guess: how many parts it makes, plus one if it may be the secret.
class Merits {
public:
    static constexpr int unreachable = 32;

    /// Returns the highest. Once a guess reaches `enough`, later ones may be left at 0.
    int measure(const CodeTable& guesses, Words secrets, int enough = unreachable) {
        merits_.resize(guesses.blocks().size());
        return kernels().merits[guesses.length()](guesses.blocks(), secrets, enough, merits_.data());
    }

    /// Calls `visit` with the index of each guess of this merit (at least 1), in order, while it returns true.
    template <typename Visit>
    bool each_with(int merit, Visit visit) const {
        int first = 0;
        for (const SlicedNumbers& numbers : merits_) {
            Row equal;
            equal.words.fill(~std::uint64_t{0});
            for (std::size_t bit = 0; bit < numbers.size(); ++bit) {
                const std::uint64_t flip = (merit >> bit & 1) != 0 ? 0 : ~std::uint64_t{0};
                for (std::size_t i = 0; i < equal.words.size(); ++i) equal.words[i] &= numbers[bit].words[i] ^ flip;
            }
            for (std::uint64_t bits : equal.words) {
                for (; bits != 0; bits &= bits - 1) {
                    if (!visit(first + std::countr_zero(bits))) return false;
                }
                first += 64;
            }
        }
        return true;
    }

    /// Whether more than `count` guesses have a merit from `least` to `most`.
    bool more_than(int count, int least, int most) const {
        for (int merit = most; merit >= least; --merit) {
            if (!each_with(merit, [&](int /*index*/) { return count-- > 0; })) return true;
        }
        return false;
    }

private:
    AlignedVector<SlicedNumbers> merits_;
};

}  // namespace arbitro::solver
