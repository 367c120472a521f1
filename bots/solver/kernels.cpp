// Highway compiles this file once for each instruction set, by including it again.

#include "bots/solver/kernels.hpp"

#include <algorithm>
#include <bit>

// Arrays of vectors need a width known when compiling, and the other sets would add build time for no speed.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS ~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_EMU128 | HWY_SCALAR)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bots/solver/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace arbitro::solver::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<std::uint64_t, Row::bits / 64>;
using Bits = hn::Vec<Tag>;
constexpr int lanes = static_cast<int>(hn::MaxLanes(Tag()));
constexpr int row_words = Row::bits / 64;

HWY_INLINE Bits load(const Row& row, int at) {
    return hn::Load(Tag(), &row.words[at]);
}

HWY_INLINE void store(Bits bits, Row& row, int at) {
    hn::Store(bits, Tag(), &row.words[at]);
}

HWY_INLINE bool any(Bits bits) {
    return !hn::AllTrue(Tag(), hn::Eq(bits, hn::Zero(Tag())));
}

/// Adds `a` and `b` to `sum`, and returns the carry.
HWY_INLINE Bits add(Bits& sum, Bits a, Bits b) {
#if HWY_TARGET == HWY_AVX3
    // The truth tables of majority and parity: g++ 12 does not find them.
    const Bits carry{_mm512_ternarylogic_epi64(a.raw, b.raw, sum.raw, 0xE8)};
    sum = Bits{_mm512_ternarylogic_epi64(a.raw, b.raw, sum.raw, 0x96)};
#else
    const Bits differ = hn::Xor(a, b);
    const Bits carry = hn::OrAnd(hn::And(a, b), differ, sum);
    sum = hn::Xor(sum, differ);
#endif
    return carry;
}

HWY_INLINE Bits add(Bits& sum, Bits a) {
    const Bits carry = hn::And(sum, a);
    sum = hn::Xor(sum, a);
    return carry;
}

/// The rows that one code picks out of a block, as offsets in words.
template <int length>
struct Picks {
    std::array<std::uint16_t, length> places;
    std::array<std::uint16_t, length> digits;
};

template <int length>
HWY_INLINE Picks<length> picks_of(Word word) {
    Picks<length> picks;
    for (int i = 0; i < length; ++i) {
        picks.places[i] = static_cast<std::uint16_t>(std::countr_zero(word.places) * row_words);
        picks.digits[i] =
            static_cast<std::uint16_t>((std::countr_zero(word.digits) + Block::first_digit_row) * row_words);
        word.places &= word.places - 1;
        word.digits &= word.digits - 1;
    }
    return picks;
}

template <int length>
std::span<const Picks<length>> picks_of(Words words) {
    thread_local std::vector<Picks<length>> picks;
    picks.resize(words.size());
    for (std::size_t i = 0; i < words.size(); ++i) picks[i] = picks_of<length>(words[i]);
    return picks;
}

/// exactly[k] gets the codes that are in exactly k of the rows.
template <int length>
HWY_INLINE void count_rows(const Block& block, int at, const std::uint16_t* rows, Bits* exactly) {
    const auto* words = reinterpret_cast<const std::uint64_t*>(&block) + at;
    Bits ones = hn::Load(Tag(), words + rows[0]);
    Bits twos = add(ones, hn::Load(Tag(), words + rows[1]), hn::Load(Tag(), words + rows[2]));
    Bits fours = hn::Zero(Tag());
    if constexpr (length == 4) {
        fours = add(twos, add(ones, hn::Load(Tag(), words + rows[3])));
    } else if constexpr (length > 4) {
        const Bits carry = add(ones, hn::Load(Tag(), words + rows[3]), hn::Load(Tag(), words + rows[4]));
        if constexpr (length == 5) {
            fours = add(twos, carry);
        } else {
            fours = add(twos, carry, add(ones, hn::Load(Tag(), words + rows[5])));
        }
    }
    const Bits above_one = hn::Or(twos, fours);
    const Bits two_or_three = length == 6 ? hn::AndNot(fours, twos) : twos;
    const Bits four_or_five = length == 6 ? hn::AndNot(twos, fours) : fours;
    exactly[0] = hn::Not(hn::Or(ones, above_one));
    exactly[1] = hn::AndNot(above_one, ones);
    exactly[2] = hn::AndNot(ones, two_or_three);
    exactly[3] = hn::And(ones, two_or_three);
    if constexpr (length == 4) exactly[4] = fours;
    if constexpr (length > 4) exactly[4] = hn::AndNot(ones, four_or_five);
    if constexpr (length > 4) exactly[5] = hn::And(ones, four_or_five);
    if constexpr (length > 5) exactly[6] = hn::And(twos, fours);
}

/// One code's clues against a vector of others.
template <int length>
struct Clues {
    Bits muertos[length + 1];
    Bits common[length + 1];
};

template <int length>
HWY_INLINE void score_block(const Block& block, int at, const Picks<length>& picks, Clues<length>& clues) {
    count_rows<length>(block, at, picks.places.data(), clues.muertos);
    count_rows<length>(block, at, picks.digits.data(), clues.common);
}

void score(Word guess, Words secrets, std::uint8_t* HWY_RESTRICT clues, PartSizes& sizes) {
    static constexpr std::array<std::uint8_t, Variant::max_small_length + 1> first_number{0, 1, 3, 6, 10, 15, 21};
    sizes.fill(0);
    for (const Word& secret : secrets) {
        const int clue =
            first_number[std::popcount(secret.digits & guess.digits)] + std::popcount(secret.places & guess.places);
        *clues++ = static_cast<std::uint8_t>(clue);
        ++sizes[clue];
    }
}

template <int length>
int keep_fitting(std::span<const Block> codes, Word guess, Clue clue, Row* kept) {
    const Picks<length> picks = picks_of<length>(guess);
    int left = 0;
    for (const Block& block : codes) {
        for (int at = 0; at < row_words; at += lanes) {
            if (!any(load(*kept, at))) continue;
            Clues<length> clues;
            score_block<length>(block, at, picks, clues);
            const Bits fits = hn::And(clues.muertos[clue.muertos], clues.common[clue.muertos + clue.heridos]);
            store(hn::And(fits, load(*kept, at)), *kept, at);
        }
        for (const std::uint64_t bits : kept->words) left += std::popcount(bits);
        ++kept;
    }
    return left;
}

template <int length>
HWY_INLINE int merits_in(const Block& block, int at, std::span<const Picks<length>> secrets, SlicedNumbers& merits) {
    constexpr int hit = clue_number(length, length);
    Bits seen[hit + 1];
#pragma GCC unroll 28
    for (int clue = 0; clue <= hit; ++clue) seen[clue] = hn::Zero(Tag());
    for (const Picks<length>& secret : secrets) {
        Clues<length> clues;
        score_block<length>(block, at, secret, clues);
#pragma GCC unroll 7
        for (int common = 0; common <= length; ++common) {
#pragma GCC unroll 7
            for (int muertos = 0; muertos <= common; ++muertos) {
                const int clue = clue_number(common, muertos);
                if (clue != hit - 1) seen[clue] = hn::OrAnd(seen[clue], clues.common[common], clues.muertos[muertos]);
            }
        }
    }
    // No code is one herido short of a hit, so that clue's place is free to count the hit again.
    seen[hit - 1] = seen[hit];

    // Each pass adds up the terms of one weight, and leaves their carries as the terms of the next.
    Bits sum[5];
    int terms = hit + 1;
#pragma GCC unroll 5
    for (Bits& bit : sum) {
        bit = terms == 0 ? hn::Zero(Tag()) : seen[0];
#pragma GCC unroll 14
        for (int i = 1; i < terms; i += 2) {
            seen[i / 2] = i + 1 < terms ? add(bit, seen[i], seen[i + 1]) : add(bit, seen[i]);
        }
        terms /= 2;
    }

    int highest = 0;
    Bits leaders = load(block.in_use, at);
#pragma GCC unroll 5
    for (int bit = 4; bit >= 0; --bit) {
        store(hn::And(sum[bit], load(block.in_use, at)), merits[bit], at);
        const Bits ahead = hn::And(leaders, sum[bit]);
        const bool some = any(ahead);
        leaders = hn::OrAnd(ahead, leaders, hn::Set(Tag(), some ? 0 : ~std::uint64_t{0}));
        highest |= static_cast<int>(some) << bit;
    }
    return highest;
}

template <int length>
int merits(std::span<const Block> guesses, Words secrets, int enough, SlicedNumbers* out) {
    const auto picks = picks_of<length>(secrets);
    int highest = 0;
    std::size_t done = 0;
    for (; done < guesses.size() && highest < enough; ++done) {
        for (int at = 0; at < row_words; at += lanes) {
            highest = std::max(highest, merits_in<length>(guesses[done], at, picks, out[done]));
        }
    }
    std::fill(out + done, out + guesses.size(), SlicedNumbers{});
    return highest;
}

/// A bit-sliced counter for each guess of a block, up to 2^24.
using Counter = std::array<Row, 24>;

/// Adds eight secrets at a time, so that most carries stop in the lowest three bits.
template <int length>
HWY_INLINE void count_clues(const Block& block, int at, std::span<const Picks<length>> secrets, Counter* counters) {
    for (std::size_t first = 0; first < secrets.size(); first += 8) {
        Clues<length> group[8];
        for (std::size_t i = 0; i < 8; ++i) {
            score_block<length>(block, at, secrets[std::min(first + i, secrets.size() - 1)], group[i]);
            if (first + i < secrets.size()) continue;
            for (Bits& bits : group[i].common) bits = hn::Zero(Tag());
        }
        const auto width = static_cast<int>(std::bit_width(first + 8));
        for (int common = 0; common <= length; ++common) {
            for (int muertos = 0; muertos <= common; ++muertos) {
                Counter& counter = counters[clue_number(common, muertos)];
                Bits gives[8];
#pragma GCC unroll 8
                for (int i = 0; i < 8; ++i) gives[i] = hn::And(group[i].common[common], group[i].muertos[muertos]);
                Bits ones = load(counter[0], at);
                Bits twos = load(counter[1], at);
                Bits fours = load(counter[2], at);
#pragma GCC unroll 4
                for (int i = 0; i < 4; ++i) gives[i] = add(ones, gives[2 * i], gives[2 * i + 1]);
                gives[0] = add(twos, gives[0], gives[1]);
                gives[1] = add(twos, gives[2], gives[3]);
                Bits carry = add(fours, gives[0], gives[1]);
                store(ones, counter[0], at);
                store(twos, counter[1], at);
                store(fours, counter[2], at);
                for (int bit = 3; bit < width; ++bit) {
                    Bits sum = load(counter[bit], at);
                    carry = add(sum, carry);
                    store(sum, counter[bit], at);
                }
            }
        }
    }
}

/// Turns eight rows of bits into one byte for each guess: guess g's is byte g / 8 of row g % 8.
HWY_INLINE void transpose(Row* rows) {
    constexpr std::array<std::uint64_t, 3> masks{0x5555555555555555U, 0x3333333333333333U, 0x0F0F0F0F0F0F0F0FU};
    for (int at = 0; at < row_words; at += lanes) {
        Bits bits[8];
#pragma GCC unroll 8
        for (int i = 0; i < 8; ++i) bits[i] = load(rows[i], at);
#pragma GCC unroll 3
        for (int stage = 0; stage < 3; ++stage) {
            const int step = 1 << stage;
#pragma GCC unroll 8
            for (int i = 0; i < 8; ++i) {
                if ((i & step) != 0) continue;
                const Bits differ =
                    hn::And(hn::Xor(hn::ShiftRightSame(bits[i], step), bits[i + step]), hn::Set(Tag(), masks[stage]));
                bits[i] = hn::Xor(bits[i], hn::ShiftLeftSame(differ, step));
                bits[i + step] = hn::Xor(bits[i + step], differ);
            }
        }
#pragma GCC unroll 8
        for (int i = 0; i < 8; ++i) store(bits[i], rows[i], at);
    }
}

template <int length, int bytes>
void sum_weights(const Counter* counters, const Weights& weights, std::int64_t* HWY_RESTRICT costs) {
    static_assert(std::endian::native == std::endian::little);
    constexpr int hit = clue_number(length, length);
    const std::int64_t* of_size = weights.of_size.data();
    for (int slot = 0; slot < Row::bits; ++slot) {
        const auto size = [&](int clue) {
            const auto* low = reinterpret_cast<const std::uint8_t*>(counters + clue) + slot;
            return bytes == 1 ? low[0] : low[0] | low[Row::bits] << 8 | (bytes == 2 ? 0 : low[2 * Row::bits] << 16);
        };
        std::int64_t cost = of_size[size(hit)];
        if (weights.worst_part_only) {
#pragma GCC unroll 28
            for (int clue = 0; clue < hit - 1; ++clue) cost = std::max(cost, of_size[size(clue)]);
        } else {
#pragma GCC unroll 28
            for (int clue = 0; clue < hit - 1; ++clue) cost += of_size[size(clue)];
        }
        costs[slot % 64 * 8 + slot / 64] = cost - size(hit) * weights.hit_bonus;
    }
}

template <int length>
void weigh(std::span<const Block> guesses, Words secrets, const Weights& weights, std::int64_t* costs) {
    const auto picks = picks_of<length>(secrets);
    const int bytes = (static_cast<int>(std::bit_width(secrets.size() + 7)) + 7) / 8;
    std::array<Counter, clue_number(length, length) + 1> counters;
    for (const Block& block : guesses) {
        for (Counter& counter : counters) {
            for (int word = 0; word < bytes * 8 * row_words; word += lanes) {
                store(hn::Zero(Tag()), counter[word / row_words], word % row_words);
            }
        }
        for (int at = 0; at < row_words; at += lanes) {
            if (any(load(block.in_use, at))) count_clues<length>(block, at, picks, counters.data());
        }
        for (Counter& counter : counters) {
            for (int byte = 0; byte < bytes; ++byte) transpose(&counter[8 * byte]);
        }
        (bytes == 1   ? sum_weights<length, 1>
         : bytes == 2 ? sum_weights<length, 2>
                      : sum_weights<length, 3>)(counters.data(), weights, costs);
        costs += Row::bits;
    }
}

void score_columns(std::span<const std::uint8_t> guess, const Columns& codes, std::uint8_t* HWY_RESTRICT clues) {
    alignas(16) static constexpr std::array<std::uint8_t, 16> first_number{0,  1,  3,  6,  10, 15, 21,
                                                                           28, 36, 45, 55, 66, 78};
    std::array<std::uint8_t, Variant::max_symbols> copies{};
    std::array<std::uint8_t, Code::max_length> different{};
    std::size_t kinds = 0;
    for (const std::uint8_t symbol : guess) {
        if (copies[symbol]++ == 0) different[kinds++] = symbol;
    }
    const hn::ScalableTag<std::uint8_t> bytes;
    for (int at = 0; at < codes.size; at += static_cast<int>(hn::Lanes(bytes))) {
        auto common = hn::Zero(bytes);
        for (const std::uint8_t symbol : std::span(different).first(kinds))
            common =
                hn::Add(common, hn::Min(hn::Load(bytes, &codes.copies_of[symbol][at]), hn::Set(bytes, copies[symbol])));
#if HWY_TARGET == HWY_SCALAR
        auto clue = hn::Set(bytes, first_number[hn::GetLane(common)]);
#else
        auto clue = hn::TableLookupBytes(hn::LoadDup128(bytes, first_number.data()), common);
#endif
        for (std::size_t place = 0; place < guess.size(); ++place) {
            const auto same = hn::Eq(hn::Load(bytes, &codes.symbol_at[place][at]), hn::Set(bytes, guess[place]));
            clue = hn::Sub(clue, hn::VecFromMask(bytes, same));
        }
        hn::StoreU(clue, bytes, clues + at);
    }
}

[[maybe_unused]] constexpr Kernels table{
    .name = HWY_TARGET == HWY_AVX3   ? "AVX-512"
            : HWY_TARGET == HWY_AVX2 ? "AVX2"
            : HWY_TARGET == HWY_SSE4 ? "SSE4"
                                     : "portable",
    .score = score,
    .keep_fitting = {{keep_fitting<3>, keep_fitting<4>, keep_fitting<5>, keep_fitting<6>}},
    .merits = {{merits<3>, merits<4>, merits<5>, merits<6>}},
    .weigh = {{weigh<3>, weigh<4>, weigh<5>, weigh<6>}},
    .score_columns = score_columns,
};

}  // namespace
}  // namespace arbitro::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace arbitro::solver {

std::span<const Kernels> usable_kernels() {
    static const std::vector<Kernels> usable = [] {
        std::vector<Kernels> found;
#if HWY_ARCH_X86
        [[maybe_unused]] const bool sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
        [[maybe_unused]] const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#endif
#if (HWY_TARGETS & HWY_AVX3) && HWY_STATIC_TARGET != HWY_AVX3
        if (avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
            __builtin_cpu_supports("avx512bw")) {
            found.push_back(N_AVX3::table);
        }
#endif
#if (HWY_TARGETS & HWY_AVX2) && HWY_STATIC_TARGET > HWY_AVX2
        if (avx2) found.push_back(N_AVX2::table);
#endif
#if (HWY_TARGETS & HWY_SSE4) && HWY_STATIC_TARGET > HWY_SSE4
        if (sse4) found.push_back(N_SSE4::table);
#endif
        found.push_back(HWY_STATIC_DISPATCH(table));
        return found;
    }();
    return usable;
}

}  // namespace arbitro::solver
#endif
