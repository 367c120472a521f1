#pragma once

#include "bots/solver/exact.hpp"

namespace arbitro::solver {

/// A search for a low total that proves nothing. At each turn the `width` most promising guesses run in heats: all are
/// played out with a narrow search, the best quarter with one four times as wide, and so on. Its answers depend on
/// neither the memo nor the threads. One for each thread.
class Lookahead {
public:
    explicit Lookahead(SearchContext& context) : context_(context), exact_(context) {}

    /// `secrets` are the codes that fit `history`.
    Word choose(Words secrets, History history, int width);

    std::int64_t work() const { return work_ + exact_.work(); }

private:
    struct Plan {
        Word guess;
        int total = 0;
    };
    /// The guesses so far.
    struct Line {
        Symmetry symmetry;
        std::uint64_t hash = 0;

        Line after(Word guess) const { return {symmetry.after(guess), Random(hash ^ guess.places).next()}; }
    };

    Plan run_heats(Words secrets, const Line& line, int width);
    int total_after(Words secrets, Word guess, const Line& line, int width, int limit);

    SearchContext& context_;
    ExactSearch exact_;
    std::int64_t work_ = 0;
};

}  // namespace arbitro::solver
