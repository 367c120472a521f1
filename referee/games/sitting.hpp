#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "brackets/match/match.hpp"
#include "brackets/seeds.hpp"
#include "referee/games/examiner.hpp"
#include "referee/games/fault_report.hpp"
#include "referee/seats/make_seat.hpp"
#include "referee/seats/relay.hpp"

namespace arbitro {

using SeatMaker = std::function<std::unique_ptr<Seat>(const SeatSettings&)>;

/// It may learn a list's pattern from game to game. So its exam is never split among processes, nor taken up part-way.
inline bool may_learn(const Rules& rules, const Program& program) {
    return rules.secrets && rules.is_exam() && program.kind == Program::Kind::process;
}

/// Two bots, or one and the examiner, seated for some games of one match. Every game that counts is played here.
class Sitting {
public:
    /// Is given each game once the match has counted it, and says whether to go on.
    using OnGame = std::function<bool(GameRecord& game, bool played)>;

    /// `match` is the match's name in the games' seeds.
    Sitting(Rules rules, const Seeds& seeds, std::string_view match, std::vector<SeatSettings> bots,
            const SeatMaker& seat_for = make_seat);

    /// Plays on from where the match stands. A stop throws Interrupted, and blames nobody.
    void play(Match& match, const OnGame& on_game, const MoveObserver& on_move = {});
    /// One game, with seeds for [starter, second] of the caller's own.
    GameRecord play(GameSlot slot, const std::array<std::uint64_t, 2>& seeds, const MoveObserver& on_move = {});

    /// In an exam: see GameRecord::redraw.
    void redraw_next_game();

    /// For the latest game, if the player had a fault in it.
    std::optional<FaultReport> report(int player, const GameRecord& game) const;
    /// All that a player has written, as printable lines.
    std::string log_of(int player) const;
    Seat& seat(int player) { return player < std::ssize(seats_) ? *seats_[player] : examiner_; }
    Examiner& examiner() { return examiner_; }

private:
    Rules rules_;
    Seeds seeds_;
    std::string match_;
    std::vector<SeatSettings> bots_;
    std::vector<std::unique_ptr<Seat>> seats_;
    Examiner examiner_;
    int redraw_ = 0;
};

}  // namespace arbitro
