#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

namespace arbitro {

/// SplitMix64, with its own bounded draw and shuffle: the standard ones differ between libraries.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t z = state_ += 0x9E3779B97F4A7C15U;
        z = (z ^ z >> 30U) * 0xBF58476D1CE4E5B9U;
        z = (z ^ z >> 27U) * 0x94D049BB133111EBU;
        return z ^ z >> 31U;
    }

    /// From 0 to count - 1. The bias of the remainder is below 2^-32.
    int below(int count) { return static_cast<int>(next() % static_cast<std::uint64_t>(count)); }
    /// The same for a count of any size, and the same draw for one that fits an int.
    std::int64_t below_large(std::int64_t count) {
        const auto size = static_cast<std::uint64_t>(count);
        std::uint64_t drawn = next();
        while (count > INT32_MAX && drawn < -size % size) drawn = next();
        return static_cast<std::int64_t>(drawn % size);
    }

    template <typename Range>
    void shuffle(Range& items) {
        for (auto left = static_cast<int>(std::size(items)); left > 1; --left) {
            std::swap(items[left - 1], items[below(left)]);
        }
    }

private:
    std::uint64_t state_;
};

}  // namespace arbitro
