#pragma once

// It is all in this header, so that a house bot links nothing else of base/.

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace arbitro {

/// How often each small number has come up, from 0.
struct Histogram {
    std::vector<std::int64_t> counts;

    void add(int number, std::int64_t times = 1) {
        counts.resize(std::max<std::size_t>(counts.size(), number + 1));
        counts[number] += times;
    }
    Histogram& operator+=(const Histogram& more) {
        for (int number = 0; number <= more.highest(); ++number) add(number, more[number]);
        return *this;
    }

    std::int64_t operator[](int number) const { return number <= highest() ? counts[number] : 0; }
    /// -1 if it is empty.
    int highest() const { return static_cast<int>(counts.size()) - 1; }
    std::int64_t size() const { return std::reduce(counts.begin(), counts.end()); }
    double share(int number) const {
        return static_cast<double>((*this)[number]) / static_cast<double>(std::max<std::int64_t>(size(), 1));
    }
    std::int64_t total() const {
        std::int64_t sum = 0;
        for (int number = 1; number <= highest(); ++number) sum += number * counts[number];
        return sum;
    }
    double mean() const {
        return static_cast<double>(total()) / static_cast<double>(std::max<std::int64_t>(size(), 1));
    }

    friend bool operator==(const Histogram&, const Histogram&) = default;
};

}  // namespace arbitro
