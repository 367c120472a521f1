#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "brackets/match/rules.hpp"
#include "protocol/code.hpp"
#include "protocol/game.hpp"

namespace arbitro {

enum class FaultKind { crash, timeout, illegal_secret, illegal_guess, wrong_clue, protocol, resource, build };

std::string_view name_of(FaultKind kind);
std::optional<FaultKind> fault_kind_named(std::string_view name);

/// A breach of the rules by a program. The detail is published: it is printable text, with no clock reading,
/// process id or path in it.
struct Fault {
    FaultKind kind = FaultKind::crash;
    std::string detail;
    /// The detail is known to hold nothing that the bot printed, nor the name of a file of its own. Not stored.
    bool impersonal = false;

    /// For the sake of a pseudonym: takes out a detail that might name the author, and returns it.
    std::string withhold();

    friend bool operator==(const Fault& a, const Fault& b) { return a.kind == b.kind && a.detail == b.detail; }
};

struct Move {
    Code guess;  ///< As the secret's owner received it.
    Clue clue;   ///< The true clue for it.
    std::int64_t microseconds = 0;
    /// Under `relabel`, the guess as its bot made it.
    std::optional<Code> printed;

    const Code& as_made() const { return printed ? *printed : guess; }

    friend bool operator==(const Move&, const Move&) = default;
};

/// A game's place in its match.
struct GameSlot {
    int game = 1;    ///< From 1.
    int replay = 0;  ///< 0 for the first attempt.

    /// Which of the match's two players takes a side: the first listed starts the odd games.
    int player(Side side) const { return (game + 1 + side) % 2; }
    Side side_of(int one) const { return player(starter) == one ? starter : second; }

    friend auto operator<=>(const GameSlot&, const GameSlot&) = default;
};

/// One game. Every pair is [starter, second].
struct GameRecord {
    GameSlot slot;
    std::array<std::optional<Code>, 2> secrets;  ///< Missing where a program never showed a valid one.
    std::array<std::vector<Move>, 2> moves;
    Outcome outcome = Outcome::forfeit;
    std::array<std::optional<Fault>, 2> faults;
    /// In an exam with a budget: the entrant's time in no move, as it started up or came to a fault.
    std::int64_t other_microseconds = 0;
    /// If not 0, it stands for the replay in the game's seeds, since an operator may have seen the game begin before.
    int redraw = 0;
    /// The raw lines both ways, with times, kept for a forfeit only. Never published.
    std::array<std::string, 2> transcripts;

    bool found_code(Side side) const;
    /// What the game counts as in an exam: the guesses that found the code, or else the limit.
    int guesses_counted(Side side, int limit) const;
    /// A forfeit has a winner only under `forfeit_game`, and only if one side is blameless.
    std::optional<Side> winner(OnFault on_fault) const;

    friend bool operator==(const GameRecord&, const GameRecord&) = default;
};

}  // namespace arbitro
