#pragma once

#include <functional>
#include <list>

#include "referee/tournament/unit.hpp"

namespace arbitro {

/// Plays units, one after another, on one thread, and keeps their logs and screens.
class UnitPlayer {
public:
    struct Listener {
        /// Now and then between the games of a slow unit, so that an interruption costs little.
        std::function<void(const UnitRecord&)> on_progress;
        MoveObserver on_move;
        MoveObserver on_game;  ///< After each game, with its outcome.
    };

    UnitPlayer(const PlaySettings& settings, std::shared_ptr<const Sandbox> sandbox, const Context& context);

    UnitRecord play(const Unit& unit, const Listener& listener);
    /// After the last unit: waits for the bots to leave, and adds their parting words to the logs.
    void finish();

private:
    struct OpenLog {
        std::shared_ptr<Log> log;
        Path file;
        std::string written;
    };

    std::vector<SeatSettings> bots_of(const Unit& unit);
    UnitRecord play_trial(const Unit& unit);
    UnitRecord play_games(const Unit& unit, const Listener& listener);
    void note_faults(const Unit& unit, GameRecord& game, UnitRecord& record) const;
    void save_screens(const Unit& unit, const GameRecord& game, Sitting& sitting, bool last) const;
    void write_logs();

    const PlaySettings& settings_;
    std::optional<Launcher> launcher_;
    std::list<OpenLog> logs_;
};

}  // namespace arbitro
