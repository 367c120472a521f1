#pragma once

#include <memory>
#include <span>

#include "bots/solver/kernels.hpp"
#include "bots/solver/large/evidence.hpp"

namespace arbitro::solver {

/// Seeks the guess that splits some codes best, by changing and swapping the symbols of good ones.
class Climber {
public:
    explicit Climber(Variant variant);

    /// `codes` fit the clues, and are up to Columns::most_codes. With `are_all`, no other does. `work` is counted in
    /// codes scored.
    Pegs best_guess(std::span<const Pegs> codes, bool are_all, std::int64_t work, Random& random);

private:
    struct Rated {
        std::int64_t cost = INT64_MAX;
        Pegs guess{};
    };

    void lay_out(std::span<const Pegs> codes);
    Rated rate(const Pegs& guess);
    Pegs neighbour_of(Pegs guess, std::uint64_t bits) const;

    Variant variant_;
    Weights weights_;
    std::unique_ptr<Columns> columns_ = std::make_unique<Columns>();
    std::vector<std::uint8_t> clues_;
    bool are_all_ = false;
    std::int64_t work_ = 0;
};

}  // namespace arbitro::solver
