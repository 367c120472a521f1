#include "results/site/live_match.hpp"

#include <nlohmann/json.hpp>

namespace arbitro {

LiveMatch::LiveMatch(const Rules& rules, MatchId id, std::array<std::string, 2> names, int first_game)
    : rules_(&rules), id_(id), names_(std::move(names)), first_game_(first_game), slot_{first_game} {}

void LiveMatch::moved(const GameRecord& game) {
    slot_ = game.slot;
    moves_ = game.moves;
}

void LiveMatch::ended(const GameRecord& game) {
    moved(game);
    last_finished_ = game.moves;
    Verdict verdict{game.slot, game.outcome, game.winner(rules_->on_fault), {}};
    for (const Side side : both_sides) {
        if (game.faults[side]) verdict.faults[side] = game.faults[side]->kind;
    }
    if (verdict.winner) ++won_[game.slot.player(*verdict.winner)];
    if (verdicts_.size() == max_games_listed) verdicts_.pop_front();
    verdicts_.push_back(verdict);
}

Json LiveMatch::json() const {
    Json json = slot_json(slot_);
    json.update(moves_json(moves_));
    json["first_game"] = first_game_;
    json["score"] = {won_[slot_.player(starter)], won_[slot_.player(second)]};
    Json finished = Json::array();
    for (const Verdict& verdict : verdicts_) finished.push_back(verdict_json(verdict));
    if (!finished.empty()) finished.back().update(moves_json(last_finished_));
    json["finished"] = std::move(finished);
    return json;
}

Json LiveMatch::slot_json(GameSlot slot) const {
    return {{"match", id_.text()},
            {"game", slot.game},
            {"replay", slot.replay},
            {"players", Json::array({names_[slot.player(starter)], names_[slot.player(second)]})}};
}

Json LiveMatch::moves_json(const Moves& moves) const {
    Json json;
    for (const Side side : both_sides) {
        for (const char* key : {"guesses", "clues"}) json[key].push_back(Json::array());
        for (const Move& move : moves[side]) {
            json["guesses"][side].push_back(rules_->variant.is_hit(move.clue) ? Json() : Json(move.guess.text()));
            json["clues"][side].push_back(move.clue.text());
        }
    }
    return json;
}

Json LiveMatch::verdict_json(const Verdict& verdict) const {
    Json json = slot_json(verdict.slot);
    json["result"] = verdict.outcome == Outcome::forfeit ? "forfeit" : verdict.winner ? "win" : "tie";
    json["winner"] = verdict.winner ? Json(names_[verdict.slot.player(*verdict.winner)]) : Json();
    json["faults"] = Json::array();
    for (const Side side : both_sides) {
        if (!verdict.faults[side]) continue;
        json["faults"].push_back(
            Json{{"player", names_[verdict.slot.player(side)]}, {"kind", name_of(*verdict.faults[side])}});
    }
    return json;
}

}  // namespace arbitro
