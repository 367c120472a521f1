#pragma once

#include <functional>
#include <list>

#include "brackets/seeds.hpp"
#include "referee/seats/make_seat.hpp"
#include "referee/seats/relay.hpp"
#include "results/store.hpp"

namespace arbitro {

/// A match, or a range of a long one: with the PlaySettings, all that it takes to play it.
struct Unit {
    UnitId id;
    MatchPlan plan;
    bool trial = false;  ///< Only the first player's opening is tried.
    std::array<std::string, 2> names;
    std::array<Program, 2> programs;
    /// Its games from before an interruption.
    UnitRecord so_far;

    /// Such a unit is played alone, and by the referee itself.
    bool needs_operator() const;
};

/// What all of a tournament's units share.
struct PlaySettings {
    Rules rules;
    std::string seed;
    Path folder;  ///< For logs/ and screens/.
    SandboxMode sandbox = SandboxMode::automatic;
    HiddenPaths hidden;
    /// The tournament's own seed, which no ruling changes.
    std::string exam_seed;
    /// A line that a bot printed may name its author, so no fault quotes one.
    bool pseudonyms = false;
    /// Tests put in scripted seats. Other machines always use the real ones.
    std::function<std::unique_ptr<Seat>(const SeatSettings&)> seat_for = make_seat;
};

/// "logs/3.12-1.log" for a match's first player; a later range of the match adds its first game: "3.12-1.game41.log".
Path log_file(UnitId id, int player);

/// The part of UnitRecord::transcripts that is about one game.
std::string transcripts_of_game(std::string_view transcripts, int game);

/// What a fault's detail was before it was withheld for the sake of a pseudonym, from the end of the game's transcript
/// or of the build's log.
std::optional<std::string> withheld_detail(std::string_view transcript_or_log);

/// The part of a unit's log that was written during one game.
std::string log_of_game(std::string_view log, UnitId unit, int game);

/// Plays units, one after another, on one thread.
class UnitPlayer {
public:
    struct Listener {
        /// Now and then between the games of a slow unit, so that an interruption costs little.
        std::function<void(const UnitRecord&)> on_progress;
        MoveObserver on_move;
        MoveObserver on_game;  ///< After each game, with its outcome.
    };

    UnitPlayer(const PlaySettings& settings, std::shared_ptr<const Sandbox> sandbox, const Context& context);

    UnitRecord play(const Unit& unit, const Listener& listener = {});
    /// After the last unit: waits for the bots to leave, and adds their parting words to the logs.
    void finish();

private:
    struct OpenLog {
        std::shared_ptr<Log> log;
        Path file;
        std::string written;
    };

    void play_games(const Unit& unit, const std::array<Seat*, 2>& seats, const std::vector<Log*>& logs,
                    const Listener& listener, UnitRecord& record);
    GameRecord play_game(const Seeds& seeds, std::string_view match, GameSlot slot, const std::array<Seat*, 2>& seats,
                         const MoveObserver& on_move) const;
    void save_screens(const Unit& unit, const GameRecord& game, const std::array<Seat*, 2>& seats, bool last) const;
    void write_logs();

    const PlaySettings& settings_;
    std::stop_token stop_;
    Seeds seeds_;
    std::optional<Launcher> launcher_;
    std::list<OpenLog> logs_;
};

}  // namespace arbitro
