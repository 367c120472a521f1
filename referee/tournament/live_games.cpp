#include "referee/tournament/live_games.hpp"

#include <nlohmann/json.hpp>

#include "results/game_lines.hpp"
#include "results/site/sign_of_play.hpp"

namespace arbitro {
namespace {

void remove_live_file(const Path& folder) {
    std::error_code ignored;
    std::filesystem::remove(folder / "live.json", ignored);
}

}  // namespace

LiveGames::LiveGames(const PlaySettings& settings, int jobs) : settings_(settings), boards_(jobs) {
    if (!has_sign_of_play(settings.folder)) remove_live_file(settings.folder);  // That of a referee that was killed.
    sign_of_play_ = raise_sign_of_play(settings.folder);
}

LiveGames::~LiveGames() {
    if (!written_.empty()) remove_live_file(settings_.folder);
}

void LiveGames::begin(int job, const Unit* unit) {
    Board& board = boards_[job];
    const std::scoped_lock lock(board.mutex);
    if (std::exchange(board.is_shown, false)) {
        board.ended = std::move(board.match);
        board.ended_until = awake_time() + std::chrono::seconds(3);
    }
    board.match.reset();
    if (unit == nullptr || unit->trial) return;
    board.match.emplace(settings_.rules, unit->id.match, unit->names, unit->id.first_game);
    for (const GameLine& line : parse_game_lines(unit->so_far.games)) board.match->ended(line.game);
}

void LiveGames::moved(int job, const GameRecord& game) {
    Board& board = boards_[job];
    const std::scoped_lock lock(board.mutex);
    if (board.match) board.match->moved(game);
}

void LiveGames::ended(int job, const GameRecord& game) {
    Board& board = boards_[job];
    const std::scoped_lock lock(board.mutex);
    if (board.match) board.match->ended(game);
}

void LiveGames::write() {
    Json games = Json::array();
    for (Board& board : boards_) {
        std::unique_lock lock(board.mutex);
        if (awake_time() > board.ended_until) board.ended.reset();
        board.is_shown = board.match.has_value();
        const std::array matches{board.ended, board.match};
        lock.unlock();
        for (const std::optional<LiveMatch>& match : matches) {
            if (match) games.push_back(match->json());
        }
    }
    std::string text = dump({{"games", std::move(games)}});
    if (text == written_) return;
    replace_file(settings_.folder / "live.json", text);
    written_ = std::move(text);
}

}  // namespace arbitro
