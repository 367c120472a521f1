#pragma once

#include <span>
#include <vector>

#include "bots/sdk/bot.hpp"
#include "bots/solver/code_table.hpp"
#include "protocol/variant.hpp"

namespace arbitro::solver {

using sdk::Turn;
/// One player's guesses so far, with their clues.
using History = std::span<const Turn>;

/// Every code of a small variant. Make it once: a million codes take 30 MiB. Threads may share it.
class Space {
public:
    explicit Space(const Variant& variant);

    const Variant& variant() const { return variant_; }
    const CodeTable& codes() const { return codes_; }
    int size() const { return codes_.size(); }
    /// The number of the clue for a hit.
    int hit() const { return clue_number(variant_.length(), variant_.length()); }

private:
    Variant variant_;
    CodeTable codes_;
};

/// The codes that fit some clues, in ascending order. It refers to its Space.
class Fitting {
public:
    explicit Fitting(const Space& space, History history = {});

    /// The guess is a code of the variant. The clue may be any, even one that no code gives.
    void add(const Turn& turn);

    int size() const { return size_; }
    /// The clues contradict each other.
    bool empty() const { return size_ == 0; }
    /// Throws InputError if they do.
    const Fitting& or_throw() const;
    /// From 0 to size() - 1.
    Code operator[](int index) const;
    std::vector<Word> words() const;

private:
    const Space* space_;
    AlignedVector<Row> kept_;
    int size_;
};

}  // namespace arbitro::solver
