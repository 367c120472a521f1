#include "bots/solver/code_table.hpp"

namespace arbitro::solver {

CodeTable::CodeTable(std::vector<Word> words)
    : words_(std::move(words)),
      length_(std::popcount(words_.front().places)),
      blocks_((words_.size() + Row::bits - 1) / Row::bits) {
    for (std::size_t index = 0; index < words_.size(); ++index) {
        Block& block = blocks_[index / Row::bits];
        const std::size_t at = index % Row::bits / 64;
        const std::uint64_t bit = std::uint64_t{1} << index % 64;
        block.in_use.words[at] |= bit;
        for (Word left = words_[index]; left.places != 0;) {
            block.rows[std::countr_zero(left.places)].words[at] |= bit;
            block.rows[Block::first_digit_row + std::countr_zero(left.digits)].words[at] |= bit;
            left = {left.places & (left.places - 1), left.digits & (left.digits - 1)};
        }
    }
}

void CodeTable::weigh(Words secrets, const Weights& weights, std::vector<std::int64_t>& costs) const {
    costs.resize(blocks_.size() * Row::bits);
    kernels().weigh[length_](blocks_, secrets, weights, costs.data());
    costs.resize(words_.size());
}

}  // namespace arbitro::solver
