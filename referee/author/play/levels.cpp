#include "referee/author/play/levels.hpp"

#include <algorithm>

#include "protocol/random.hpp"

namespace arbitro::play {
namespace {

/// Of every twelve clues, evenly spaced, so that a level is much the same from game to game.
constexpr std::array<std::size_t, top_level - 1> clues_heeded{3, 6, 8, 12};

class AbsentMindedSeat final : public Seat {
public:
    AbsentMindedSeat(const solver::Space& space, std::size_t heeds) : space_(space), heeds_(heeds), fitting_(space) {}

    void begin_game(std::uint64_t seed) override {
        random_ = Random(seed);
        fitting_ = solver::Fitting(space_);
        guesses_.clear();
    }

    Answer<Code> opening() override { return secret_ = space_.variant().code_at(random_.below(space_.size())); }

    void prompt(const Prompt& prompt) override {
        asked_ = prompt.guess;
        const std::size_t clues = guesses_.size();
        if (prompt.clue && clues * heeds_ / 12 > (clues - 1) * heeds_ / 12)
            fitting_.add({guesses_.back(), *prompt.clue});
    }

    Answer<Clue> clue() override { return score(secret_, asked_.value()); }

    // One that is untried always fits: play stops at a clue that leaves no code at all.
    Answer<std::optional<Code>> guess(bool /*last_chance*/) override {
        Code guess = fitting_.or_throw()[random_.below(fitting_.size())];
        while (std::ranges::count(guesses_, guess) > 0) guess = fitting_[random_.below(fitting_.size())];
        return guesses_.emplace_back(guess);
    }

    Duration move_time() const override { return {}; }
    void end_game(const Prompt& /*rest*/, Ending /*ending*/) override {}

private:
    const solver::Space& space_;
    std::size_t heeds_;
    solver::Fitting fitting_;
    Random random_{0};
    Code secret_;
    std::optional<Code> asked_;
    std::vector<Code> guesses_;
};

}  // namespace

std::unique_ptr<Seat> seat_at_level(const solver::Space& space, int level) {
    return std::make_unique<AbsentMindedSeat>(space, clues_heeded.at(level - 1));
}

}  // namespace arbitro::play
