#pragma once

// The inner loops. They are bit-sliced: a Block holds 512 codes, one in each bit position of its rows, and a clue for
// all of them at once is the sum of a few rows, done with the logic of an adder.
//
//                       code 0 1 2 3 …
//     1 in first place       1 1 0 0      muertos against 1 2 … = row "1 in first place"
//     2 in second place      1 0 0 1                            + row "2 in second place" + …
//     has a 1                1 1 1 0      digits in common      = row "has a 1" + row "has a 2" + …

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <boost/align/aligned_allocator_adaptor.hpp>
#include "bots/solver/word.hpp"
#include "protocol/variant.hpp"

namespace arbitro::solver {

/// One bit for each code of a block.
struct alignas(64) Row {
    static constexpr int bits = 512;
    std::array<std::uint64_t, bits / 64> words;
};

/// Aligns within a plain allocation. glibc cannot reuse a freed aligned block for the next of its size, so with
/// those a bot would grow by hundreds of megabytes over thousands of games.
template <typename Item>
using AlignedVector = std::vector<Item, boost::alignment::aligned_allocator_adaptor<std::allocator<Item>>>;

struct Block {
    static constexpr int first_digit_row = 60;
    /// One row for each bit of Word::places, then one for each bit of Word::digits.
    std::array<Row, 2 * first_digit_row> rows;
    Row in_use;
};

/// A number below 32 for each code of a block, lowest bit first.
using SlicedNumbers = std::array<Row, 5>;

/// A guess's cost from the sizes of the parts into which it splits the codes left. Lower is better.
struct Weights {
    std::vector<std::int64_t> of_size;  ///< What one part adds, by its size; an empty part too.
    std::int64_t hit_bonus = 0;         ///< Taken off if the guess may be the secret.
    bool worst_part_only = false;       ///< The largest weight counts, and not the sum.
};

/// A function that is compiled once for each length of code.
template <typename Function>
struct ByLength {
    std::array<Function*, Variant::max_small_length - Variant::min_length + 1> versions;

    Function* operator[](int length) const { return versions[length - Variant::min_length]; }
};

/// Codes of any board, a byte for each in every column. The columns' length is a multiple of 64.
struct Columns {
    static constexpr int most_codes = 1 << 13;

    int size = 0;
    alignas(64) std::array<std::array<std::uint8_t, most_codes>, Code::max_length> symbol_at;
    alignas(64) std::array<std::array<std::uint8_t, most_codes>, Variant::max_symbols> copies_of;
};

/// The kernels for one instruction set. All of them give the same answers.
struct Kernels {
    std::string_view name;

    /// Writes each secret's clue number, and counts them.
    void (*score)(Word guess, Words secrets, std::uint8_t* clues, PartSizes& sizes);

    /// Clears, in one row for each block, the codes that would not give this clue. Returns how many are left.
    ByLength<int(std::span<const Block> codes, Word guess, Clue clue, Row* kept)> keep_fitting;

    /// Each guess's merit: how many parts it makes, plus one if it may be the secret. Returns the highest. Stops after
    /// the first block in which one reaches `enough`, and leaves the merits of later blocks at 0.
    ByLength<int(std::span<const Block> guesses, Words secrets, int enough, SlicedNumbers* merits)> merits;

    /// Each guess's cost, Row::bits of them for each block.
    ByLength<void(std::span<const Block> guesses, Words secrets, const Weights& weights, std::int64_t* costs)> weigh;
    /// Writes each code's clue number for a guess, given as symbols from 0, and some bytes more up to a multiple of 64.
    void (*score_columns)(std::span<const std::uint8_t> guess, const Columns& codes, std::uint8_t* clues);
};

/// Those that this processor can run, fastest first.
std::span<const Kernels> usable_kernels();

inline const Kernels& kernels() {
    static const Kernels& fastest = usable_kernels().front();
    return fastest;
}

}  // namespace arbitro::solver
