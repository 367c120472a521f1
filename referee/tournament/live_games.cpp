#include "referee/tournament/live_games.hpp"

#include <nlohmann/json.hpp>

namespace arbitro {

LiveGames::~LiveGames() {
    std::error_code ignored;
    std::filesystem::remove(settings_.folder / "live.json", ignored);
}

void LiveGames::begin(int job, const Unit* unit) {
    Board& board = boards_[job];
    const std::scoped_lock lock(board.mutex);
    board.match = unit != nullptr && !unit->trial ? unit->id.match : MatchId{};
    if (unit != nullptr) board.players = unit->names;
    board.slot = {unit != nullptr ? unit->id.first_game : 1};
    board.moves = {};
}

void LiveGames::moved(int job, const GameRecord& game) {
    Board& board = boards_[job];
    const std::scoped_lock lock(board.mutex);
    board.slot = game.slot;
    board.moves = game.moves;
}

void LiveGames::write() {
    Json games = Json::array();
    for (Board& board : boards_) {
        const std::scoped_lock lock(board.mutex);
        if (board.match != MatchId{}) games.push_back(board.json(settings_.rules.variant));
    }
    std::string text = dump({{"games", std::move(games)}});
    if (text == written_) return;
    replace_file(settings_.folder / "live.json", text);
    written_ = std::move(text);
}

}  // namespace arbitro
