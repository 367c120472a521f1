#pragma once

#include <map>
#include <mutex>
#include <span>

#include "brackets/match/record.hpp"
#include "protocol/variant.hpp"

namespace arbitro {

/// The player that luck is measured against. Of the codes that fit, it guesses the first with most information.
///
/// A game is first relabelled so that its first two guesses are the lowest that they can be. Few such openings differ,
/// so the large sets that they leave are played out once.
class Reference {
public:
    /// One for each variant, which lasts. Any number of threads may share it.
    static const Reference& of(const Variant& variant);
    explicit Reference(const Variant& variant);

    const std::vector<Code>& codes() const { return codes_; }
    /// The sum of the lucks of one side's moves, in millionths of a guess.
    std::int64_t luck_of(std::span<const Move> moves) const;

    /// A bit for each digit in its place, and one for each copy of a digit.
    struct Packed {
        std::uint64_t places = 0;
        std::uint64_t copies = 0;
    };
    /// By the number of a clue.
    using Lucks = std::array<std::int64_t, 64>;

private:
    Variant variant_;
    std::vector<Code> codes_;
    std::vector<Packed> packed_;
    mutable std::mutex mutex_;
    mutable std::map<std::string, Lucks> openings_;
};

}  // namespace arbitro
