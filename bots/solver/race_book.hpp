#pragma once

// The racer's book has a line for each position with many codes left: the way, one letter for each situation, and the
// guesses that the letters stand for. The way names each earlier choice and its clue. A last line holds the Pace.
//
//     /a30/b21/ aaaaabbbbbbbbbbbaaaaabbbbbbbbbbb 34169 56218

#include "bots/solver/book.hpp"
#include "bots/solver/race.hpp"

namespace arbitro::solver {

/// What the racer plays in one position.
struct RaceMove {
    std::vector<Code> guesses;
    std::array<std::uint8_t, situation_count> choice{};  ///< An index into the guesses.
};

/// The racer's strategy, before any relabelling. Threads may share it.
class Racer {
public:
    /// From the stored book. Where there is none, it plays as `deep` until a miss would be too late.
    explicit Racer(const Space& space);
    Racer(const Space& space, const std::optional<Book>& book);

    /// `secrets` are the codes that fit `history`, which it played itself.
    RaceMove move(Words secrets, History history) const;

private:
    std::optional<RaceMove> look_up(History history) const;

    const Space& space_;
    std::optional<Book> book_;
    std::optional<RaceSearch> search_;
    Strategy unhurried_;
};

/// Searches for the best replies to `opponent`, a whole strategy, among about `width` guesses in each position.
std::string race_book_text(const Space& space, const Tree& opponent, int width, int threads);

}  // namespace arbitro::solver
