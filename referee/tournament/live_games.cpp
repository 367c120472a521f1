#include "referee/tournament/live_games.hpp"

#include <nlohmann/json.hpp>

#include "results/json.hpp"

namespace arbitro {

LiveGames::~LiveGames() {
    std::error_code ignored;
    std::filesystem::remove(venue_.folder / "live.json", ignored);
}

void LiveGames::begin(int job, const Unit* unit) {
    Table& table = tables_[job];
    const std::scoped_lock lock(table.mutex);
    table.match = unit != nullptr && !unit->trial ? unit->id.match : MatchId{};
    if (unit != nullptr) table.names = unit->names;
    table.slot = {unit != nullptr ? unit->id.first_game : 1};
    table.moves = {};
}

void LiveGames::moved(int job, const GameRecord& game) {
    Table& table = tables_[job];
    const std::scoped_lock lock(table.mutex);
    table.slot = game.slot;
    table.moves = game.moves;
}

void LiveGames::write() {
    Json games = Json::array();
    for (Table& table : tables_) {
        const std::scoped_lock lock(table.mutex);
        if (table.match == MatchId{}) continue;
        Json game = {{"match", table.match.text()}, {"game", table.slot.game}, {"replay", table.slot.replay}};
        for (const Side side : both_sides) {
            Json guesses = Json::array();
            Json clues = Json::array();
            for (const Move& move : table.moves[side]) {
                guesses.push_back(venue_.rules.variant.is_hit(move.clue) ? Json() : Json(move.guess.text()));
                clues.push_back(move.clue.text());
            }
            game["players"].push_back(table.names[table.slot.player(side)]);
            game["guesses"].push_back(std::move(guesses));
            game["clues"].push_back(std::move(clues));
        }
        games.push_back(std::move(game));
    }
    std::string text = dump({{"games", std::move(games)}});
    if (text == written_) return;
    replace_file(venue_.folder / "live.json", text);
    written_ = std::move(text);
}

}  // namespace arbitro
