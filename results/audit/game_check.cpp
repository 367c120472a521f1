#include "results/audit/game_check.hpp"

#include <fmt/core.h>

#include "protocol/text.hpp"

namespace arbitro {
namespace {

using Flaw = std::optional<std::string>;

class GameCheck {
public:
    GameCheck(const GameLine& line, const Rules& rules)
        : line_(line), record_(line.game), rules_(rules), game_(rules.variant, rules.max_guesses) {}

    Flaw run() {
        if (Flaw flaw = check_secrets()) return flaw;
        if (Flaw flaw = replay_moves()) return flaw;
        if (Flaw flaw = check_relabelling()) return flaw;
        if (Flaw flaw = check_faults()) return flaw;
        return check_result();
    }

private:
    Flaw check_secrets() const {
        for (const Side side : both_sides) {
            const std::optional<Code>& secret = record_.secrets[side];
            if (!secret && !record_.faults[side] && rules_.give_up_after == 0)
                return name(side) + " has neither a secret nor a fault";
            if (secret && !rules_.variant.contains(*secret)) return invalid("the secret of " + name(side), *secret);
        }
        return std::nullopt;
    }

    Flaw replay_moves() {
        std::array<std::size_t, 2> made{};
        while (opened() && !game_.settled() && made[game_.turn()] < record_.moves[game_.turn()].size()) {
            const Side side = game_.turn();
            const Move& move = record_.moves[side][made[side]++];
            if (!rules_.variant.contains(move.guess)) return invalid(guess_name(side, made[side]), move.guess);
            const Code& secret = *record_.secrets[other(side)];
            const Clue truth = score(secret, move.guess);
            if (move.clue != truth) {
                return fmt::format("{} has the clue {}, but {} against the secret {} is {}",
                                   guess_name(side, made[side]), move.clue.text(), move.guess.view(), secret.view(),
                                   truth.text());
            }
            game_.guess(truth);
        }
        for (const Side side : both_sides) {
            if (made[side] == record_.moves[side].size()) continue;
            return guess_name(side, made[side] + 1) +
                   (game_.settled() ? " comes after the end of the game" : " is out of its turn");
        }
        return std::nullopt;
    }

    // A renaming keeps the clue between any two codes.
    Flaw check_relabelling() const {
        for (const Side side : both_sides) {
            const std::vector<Move>& moves = record_.moves[side];
            for (std::size_t i = 0; i < moves.size(); ++i) {
                if (moves[i].printed.has_value() != rules_.relabel)
                    return std::string("it has \"printed\" only if the rules have relabel, and then always");
                if (!rules_.relabel) continue;
                if (!rules_.variant.contains(moves[i].as_made()))
                    return invalid("printed " + guess_name(side, i + 1), moves[i].as_made());
                for (const Move& earlier : std::span(moves).first(std::min<std::size_t>(i, 20))) {
                    if (score(earlier.guess, moves[i].guess) != score(earlier.as_made(), moves[i].as_made()))
                        return guess_name(side, i + 1) + " is no renaming of the one printed";
                }
            }
        }
        return std::nullopt;
    }

    // A fault is judged when a message is due: both openings, and then only from the side whose turn it is.
    Flaw check_faults() const {
        for (const Side side : both_sides) {
            if (!record_.faults[side]) continue;
            const FaultKind kind = record_.faults[side]->kind;
            const bool owed = opened() ? !game_.settled() && game_.turn() == side : !record_.secrets[side];
            if (!owed) return name(side) + " has a fault at a point where it owed no message";
            if (kind == FaultKind::build || (kind == FaultKind::wrong_clue && record_.moves[other(side)].empty())) {
                return fmt::format("{} has the fault {}, which cannot arise at that point", name(side), name_of(kind));
            }
        }
        return std::nullopt;
    }

    Flaw check_result() {
        const bool faulted = record_.faults[starter] || record_.faults[second];
        if (!faulted && game_.last_chance()) game_.waive_last_chance();
        if (!faulted && !game_.settled()) return "it stops with no fault while " + name(game_.turn()) + " is to guess";

        const Outcome outcome = faulted ? Outcome::forfeit : game_.outcome();
        if (record_.outcome != outcome) {
            return fmt::format("it is recorded as {}, but it was {}", describe(record_.outcome), describe(outcome));
        }
        const std::optional<Side> winner = record_.winner(rules_.on_fault);
        if (winner ? line_.winner == line_.players[*winner] : !line_.winner) return std::nullopt;
        return fmt::format("its winner is recorded as {}, but it was {}",
                           line_.winner ? quote(*line_.winner) : "nobody", winner ? name(*winner) : "nobody");
    }

    bool opened() const { return record_.secrets[starter] && record_.secrets[second]; }
    std::string name(Side side) const { return quote(line_.players[side]); }
    std::string guess_name(Side side, std::size_t number) const {
        return fmt::format("guess {} of {}", number, name(side));
    }

    std::string invalid(const std::string& what, const Code& code) const {
        return fmt::format("{}, {}, is not a valid code: {}", what, code.view(), rules_.variant.flaw_in(code.view()));
    }

    std::string describe(Outcome outcome) const {
        if (outcome == Outcome::forfeit) return "a forfeit";
        if (outcome == Outcome::tie) return "a tie";
        return "a win for " + name(outcome == Outcome::starter_wins ? starter : second);
    }

    const GameLine& line_;
    const GameRecord& record_;
    const Rules& rules_;
    Game game_;
};

}  // namespace

bool is_unplayed(const GameRecord& game) {
    return std::ranges::any_of(both_sides, [&](Side side) { return !game.secrets[side] && !game.faults[side]; });
}

std::optional<std::string> flaw_in_game(const GameLine& line, const Rules& rules) {
    return GameCheck(line, rules).run();
}

}  // namespace arbitro
