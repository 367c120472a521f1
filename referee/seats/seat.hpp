#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "base/units.hpp"
#include "brackets/match/record.hpp"
#include "protocol/messages.hpp"

namespace arbitro {

/// A message, or the fault that stands in its place.
template <typename Message>
using Answer = std::variant<Message, Fault>;

/// What a game talks to: a process, an emulated Spectrum, a person, a test double. A seat owns its clock. One seat
/// serves one entrant against one opponent. The relay calls, for each game:
///
///     begin_game, opening, { prompt, [clue,] guess, move_time }…, end_game
///
/// and goes straight to end_game after a fault on either side. A seat returns valid codes only, but it need not know
/// whether a clue is true. A failure of the machine is an exception, never a Fault.
class Seat {
public:
    virtual ~Seat() = default;

    /// Starts the program and its clock, and does not wait: both sides start up at once.
    virtual void begin_game(std::uint64_t seed) = 0;
    /// Waits for the secret and the question.
    virtual Answer<Code> opening() = 0;

    /// Starts a move. A prompt with the opponent's guess calls for a clue; every prompt calls for a guess.
    virtual void prompt(const Prompt& prompt) = 0;
    virtual Answer<Clue> clue() = 0;
    /// Empty only on a last chance, if the program has left in good order instead of taking it.
    virtual Answer<std::optional<Code>> guess(bool last_chance) = 0;
    /// What the move has cost so far.
    virtual Duration move_time() const = 0;

    /// Hands over the game's last lines. Nothing is owed or judged from here on, and it does not wait.
    virtual void end_game(const Prompt& rest, Ending ending) = 0;

    /// The coming move may take no longer than this, whatever the rules allow a move.
    virtual void limit_next_move(Duration /*most*/) {}
    /// False if a person keeps its clock.
    virtual bool is_timed() const { return true; }
    /// Only the referee's own seats listen to this, to miss on purpose.
    virtual void overhear(const Code& /*other_secret*/) {}
    /// The clue that a guess at this seat's secret has earned.
    virtual Clue true_clue(const Code& secret, const Code& guess) { return score(secret, guess); }

    /// The raw lines of the latest game, both ways, with times, as printable text.
    virtual std::string transcript() const { return {}; }
    /// The machine's screen at the end of the latest game, as a PNG, if it has one.
    virtual std::string screen() { return {}; }
};

/// A side that the referee plays itself, or speaks for. It takes no time, and its clues are taken on trust.
class OwnSeat : public Seat {
public:
    void begin_game(std::uint64_t /*seed*/) override {}
    Answer<Code> opening() override { return Code(); }
    void prompt(const Prompt& /*prompt*/) final {}
    Answer<Clue> clue() final { return clue_; }
    Duration move_time() const final { return {}; }
    void end_game(const Prompt& /*rest*/, Ending /*ending*/) final {}
    Clue true_clue(const Code& /*secret*/, const Code& guess) final { return clue_ = clue_for(guess); }

private:
    virtual Clue clue_for(const Code& guess) = 0;

    Clue clue_;
};

}  // namespace arbitro
