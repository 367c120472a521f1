#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "bots/solver/word.hpp"
#include "protocol/random.hpp"

namespace arbitro::solver {

/// A hash of a set of codes. Two sets are taken for one about once in 2^62 look-ups.
struct Fingerprint {
    std::uint64_t check = 0;
    std::uint64_t slot = 0;

    static Fingerprint of(Words words) {
        Fingerprint sum;
        for (const Word& word : words) sum.add(word.places);
        return sum;
    }

    void add(std::uint64_t number) {
        const std::uint64_t mixed = Random(number).next();
        check += mixed;
        slot += mixed * (mixed >> 32U) >> 20U;
    }
};

/// What searches have learnt of sets of codes. It forgets the cheapest when it is full. Threads share it without
/// locks: an entry that two of them tore fails its check.
class Memo {
public:
    struct Entry {
        int total = 0;
        int note = 0;
    };

    /// Sized for a variant with this many codes: 256 MiB at most.
    explicit Memo(int codes);

    std::optional<Entry> find(Fingerprint key) const;
    void keep(Fingerprint key, Entry entry);
    void prefetch(Fingerprint key) const { __builtin_prefetch(&buckets_[key.slot & (buckets_.size() - 1)]); }

private:
    struct Cell {
        std::atomic<std::uint64_t> seal;  ///< The key's check, xor the data.
        std::atomic<std::uint64_t> data;
    };
    struct alignas(64) Bucket {
        std::array<Cell, 4> cells;
    };

    std::vector<Bucket> buckets_;
};

}  // namespace arbitro::solver
