#pragma once

#include <vector>

#include "bots/solver/kernels.hpp"

namespace arbitro::solver {

/// Codes split by the clue that each gives to a guess. Reusing one saves its allocations.
class Partition {
public:
    Partition() = default;
    Partition(Words secrets, Word guess) {
        count(secrets, guess);
        gather();
    }

    /// The cheap half: only the sizes.
    const PartSizes& count(Words secrets, Word guess) {
        secrets_ = secrets;
        if (clues_.size() < secrets.size()) clues_.resize(secrets.size());
        kernels().score(guess, secrets, clues_.data(), sizes_);
        return sizes_;
    }

    /// The other half: the parts of the last count(), each in ascending order.
    void gather() {
        if (parts_.size() < secrets_.size()) parts_.resize(secrets_.size());
        int start = 0;
        for (int clue = 0; clue < clue_count; ++clue) {
            ends_[clue] = start;
            start += sizes_[clue];
        }
        for (std::size_t i = 0; i < secrets_.size(); ++i) parts_[ends_[clues_[i]]++] = secrets_[i];
    }

    const PartSizes& sizes() const { return sizes_; }
    Words operator[](int clue) const { return Words(parts_).subspan(ends_[clue] - sizes_[clue], sizes_[clue]); }

private:
    Words secrets_;
    std::vector<std::uint8_t> clues_;
    std::vector<Word> parts_;
    PartSizes sizes_{};
    PartSizes ends_{};
};

}  // namespace arbitro::solver
