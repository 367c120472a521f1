#include "results/json.hpp"

#include <climits>
#include <nlohmann/json.hpp>

#include "protocol/errors.hpp"
#include "protocol/text.hpp"

namespace arbitro {

Json json_of(const Rules& rules) {
    return {{"length", rules.variant.length()},
            {"digits", rules.variant.digits()},
            {"repeats", rules.variant.repeats()},
            {"move_time_ms", rules.move_time.count()},
            {"start_time_ms", rules.start_limit().count()},
            {"max_guesses", rules.max_guesses},
            {"max_replays", rules.max_replays},
            {"max_stalled_phases", rules.max_stalled_phases},
            {"on_fault", name_of(rules.on_fault)},
            {"memory_bytes", rules.memory_bytes},
            {"games_per_pairing", rules.games_per_pairing},
            {"playoff_games", rules.playoff_games}};
}

Rules rules_from(const Json& json) {
    return {.variant = Variant(json.at("length"), json.at("digits").get<std::string>(), json.at("repeats")),
            .move_time = Milliseconds(json.at("move_time_ms").get<std::int64_t>()),
            .start_time = Milliseconds(json.at("start_time_ms").get<std::int64_t>()),
            .max_guesses = json.at("max_guesses"),
            .max_replays = json.at("max_replays"),
            .max_stalled_phases = json.at("max_stalled_phases"),
            .on_fault = parse_on_fault(json.at("on_fault").get<std::string>()),
            .memory_bytes = json.at("memory_bytes"),
            .games_per_pairing = json.at("games_per_pairing"),
            .playoff_games = json.at("playoff_games")};
}

Json json_of(const std::optional<Fault>& fault) {
    if (!fault) return nullptr;
    return {{"kind", name_of(fault->kind)}, {"detail", fault->detail}};
}

std::optional<Fault> fault_from(const Json& json) {
    if (json.is_null()) return std::nullopt;
    const std::string name = json.at("kind");
    const std::optional<FaultKind> kind = fault_kind_named(name);
    if (!kind) throw InputError(quote(name) + " is not a kind of fault");
    return Fault{*kind, json.at("detail")};
}

Json json_of(const MatchResult& result) {
    Json json = {{"games", result.games}};
    for (const int player : {0, 1}) {
        const Tally& tally = result.tallies[player];
        json["tallies"].push_back({tally.won, tally.lost, tally.tied, tally.found, tally.guesses});
        json["faults"].push_back(json_of(result.faults[player]));
    }
    return json;
}

MatchResult result_from(const Json& json) {
    MatchResult result{.games = json.at("games")};
    for (const int player : {0, 1}) {
        const Json& tally = json.at("tallies").at(player);
        result.tallies[player] = {tally.at(0), tally.at(1), tally.at(2), tally.at(3), tally.at(4)};
        result.faults[player] = fault_from(json.at("faults").at(player));
    }
    return result;
}

Json json_of(const Ruling& ruling) {
    const auto texts = [](const std::vector<MatchId>& ids) {
        Json list = Json::array();
        for (const MatchId id : ids) list.push_back(id.text());
        return list;
    };
    return {{"kind", name_of(ruling.kind)},
            {"entrant", ruling.match ? Json() : Json(ruling.entrant)},
            {"match", ruling.match ? Json(ruling.match->text()) : Json()},
            {"phase", ruling.phase},
            {"joins_draw", ruling.joins_draw},
            {"reason", ruling.reason},
            {"superseded", texts(ruling.superseded)},
            {"upheld", texts(ruling.upheld)},
            {"salt", ruling.salt}};
}

Ruling ruling_from(const Json& json) {
    const auto match_from = [](const std::string& text) {
        if (const std::optional<MatchId> id = MatchId::parse(text)) return *id;
        throw InputError(quote(text) + " is not a match");
    };
    Ruling ruling{.kind = parse_ruling_kind(json.at("kind").get<std::string>()),
                  .reason = json.at("reason"),
                  .phase = json.at("phase"),
                  .joins_draw = json.at("joins_draw")};
    if (ruling.phase < 1 || ruling.phase == INT_MAX) throw InputError("a ruling's phase is out of range");
    if (ruling.kind == RulingKind::rematch) {
        ruling.match = match_from(json.at("match"));
    } else {
        ruling.entrant = json.at("entrant");
    }
    for (const Json& id : json.at("superseded")) ruling.superseded.push_back(match_from(id));
    for (const Json& id : json.at("upheld")) ruling.upheld.push_back(match_from(id));
    if (!json.at("salt").is_null()) ruling.salt = json.at("salt");
    return ruling;
}

Json LiveGame::json(const Variant& variant) const {
    Json game = {{"match", match.text()}, {"game", slot.game}, {"replay", slot.replay}};
    for (const Side side : both_sides) {
        game["players"].push_back(players[slot.player(side)]);
        for (const char* key : {"guesses", "clues"}) game[key].push_back(Json::array());
        for (const Move& move : moves[side]) {
            game["guesses"][side].push_back(variant.is_hit(move.clue) ? Json() : Json(move.guess.text()));
            game["clues"][side].push_back(move.clue.text());
        }
    }
    return game;
}

Json json_of(const Setup& setup) {
    Json rulings = Json::array();
    for (const Ruling& ruling : setup.rulings) rulings.push_back(json_of(ruling));
    Json entrants = Json::array();
    for (const Entrant& entrant : setup.entrants) {
        entrants.push_back({{"name", entrant.name},
                            {"author", entrant.author ? Json(*entrant.author) : Json()},
                            {"exhibition", entrant.exhibition},
                            {"build_fault", json_of(entrant.build_fault)},
                            {"fingerprint", entrant.fingerprint}});
    }
    return {{"name", setup.name},           {"format", name_of(setup.format)},
            {"seed", setup.seed},           {"rules", json_of(setup.rules)},
            {"prizes", setup.prizes},       {"entrants", std::move(entrants)},
            {"rulings", std::move(rulings)}};
}

Setup setup_from(const Json& json) {
    Setup setup{.name = json.at("name"),
                .format = parse_format(json.at("format").get<std::string>()),
                .seed = json.at("seed"),
                .rules = rules_from(json.at("rules")),
                .prizes = json.at("prizes")};
    for (const Json& row : json.at("entrants")) {
        Entrant entrant{.name = row.at("name"),
                        .exhibition = row.at("exhibition"),
                        .build_fault = fault_from(row.at("build_fault")),
                        .fingerprint = row.at("fingerprint")};
        if (!row.at("author").is_null()) entrant.author = row.at("author").get<std::string>();
        setup.entrants.push_back(std::move(entrant));
    }
    for (const Json& ruling : json.at("rulings")) setup.rulings.push_back(ruling_from(ruling));
    return setup;
}

}  // namespace arbitro
