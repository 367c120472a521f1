#pragma once

#include <mutex>
#include <vector>

#include "referee/tournament/unit.hpp"

namespace arbitro {

/// The games in play, as live.json, from which `serve` shows them move by move. It holds no secret: not even a guess
/// that hit, until its match is on record.
class LiveGames {
public:
    LiveGames(const Venue& venue, int jobs) : venue_(venue), tables_(jobs) {}
    LiveGames(const LiveGames&) = delete;
    ~LiveGames();

    /// From a job's thread. A null unit clears its table.
    void begin(int job, const Unit* unit);
    void moved(int job, const GameRecord& game);

    /// From one thread, now and then: writes the file if a game has moved.
    void write();

private:
    struct alignas(64) Table {
        std::mutex mutex;
        MatchId match;  ///< {0, 0} for none.
        std::array<std::string, 2> names;
        GameSlot slot;
        std::array<std::vector<Move>, 2> moves;
    };

    const Venue& venue_;
    std::vector<Table> tables_;
    std::string written_;
};

}  // namespace arbitro
