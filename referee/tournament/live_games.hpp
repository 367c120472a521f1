#pragma once

#include <mutex>
#include <vector>

#include "referee/process/clock.hpp"
#include "referee/tournament/unit.hpp"
#include "results/site/live_match.hpp"

namespace arbitro {

/// The games in play, as live.json, from which `serve` shows them move by move. It holds no secret: not even a guess
/// that hit, until its match is on record.
class LiveGames {
public:
    LiveGames(const PlaySettings& settings, int jobs);
    LiveGames(const LiveGames&) = delete;
    ~LiveGames();

    /// From a job's thread. A null unit clears its board.
    void begin(int job, const Unit* unit);
    void moved(int job, const GameRecord& game);
    void ended(int job, const GameRecord& game);

    /// From one thread, now and then: writes the file if a game has moved.
    void write();

private:
    struct alignas(64) Board {
        std::mutex mutex;
        std::optional<LiveMatch> match;
        bool is_shown = false;
        /// The last that was shown, as it ended, and until when it stays in the file.
        std::optional<LiveMatch> ended;
        Duration ended_until{};
    };

    const PlaySettings& settings_;
    std::vector<Board> boards_;
    std::string written_;
    Fd sign_of_play_;
};

}  // namespace arbitro
