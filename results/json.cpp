#include "results/json.hpp"

#include <climits>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "protocol/errors.hpp"
#include "protocol/text.hpp"

namespace arbitro {

Json json_of(const Rules& rules, const FormatOptions& options) {
    Json json = {{"length", rules.variant.length()},
                 {"digits", rules.variant.digits()},
                 {"repeats", rules.variant.repeats()},
                 {"move_time_ms", rules.move_time.count()},
                 {"start_time_ms", rules.start_limit().count()},
                 {"max_guesses", rules.max_guesses},
                 {"max_replays", rules.max_replays},
                 {"max_stalled_phases", options.max_stalled_phases},
                 {"on_fault", name_of(rules.on_fault)},
                 {"memory_bytes", rules.memory_bytes},
                 {"games_per_pairing", options.games_per_pairing},
                 {"playoff_games", options.playoff_games}};
    if (rules.relabel) json["relabel"] = true;
    if (rules.secrets) json["secret_list"] = true;
    if (rules.game_time) json["game_time_ms"] = rules.game_time->count();
    if (rules.exam_time) json["exam_time_ms"] = rules.exam_time->count();
    if (rules.tape_time) json["tape_time_ms"] = rules.tape_time->count();
    if (options.seeded) json["seeding"] = "listed";
    for (const auto& [key, count] : {std::pair{"give_up_after", rules.give_up_after},
                                     {"rounds", options.rounds},
                                     {"exam_games", options.exam_games},
                                     {"exam_limit", rules.exam_limit}}) {
        if (count > 0) json[key] = count;
    }
    return json;
}

std::string secrets_text(const Rules& rules) {
    std::string lines;
    for (const Code& code : *rules.secrets) lines.append(code.view()) += '\n';
    return lines;
}

Json private_json_of(const Rules& rules, const FormatOptions& options) {
    Json json = json_of(rules, options);
    if (rules.secrets) json["secrets"] = secrets_text(rules);
    return json;
}

Rules rules_from(const Json& json, int version) {
    Rules rules{.variant = Variant(json.at("length"), json.at("digits").get<std::string>(), json.at("repeats")),
                .move_time = Milliseconds(json.at("move_time_ms").get<std::int64_t>()),
                .start_time = Milliseconds(json.at("start_time_ms").get<std::int64_t>()),
                .max_guesses = json.at("max_guesses"),
                .max_replays = json.at("max_replays"),
                .on_fault = parse_on_fault(json.at("on_fault").get<std::string>()),
                .memory_bytes = json.at("memory_bytes"),
                .relabel = json.value("relabel", false),
                .give_up_after = json.value("give_up_after", 0),
                .exam_limit = json.value("exam_limit", 0),
                .version = version};
    if (json.contains("secret_list")) {
        std::vector<Code> codes;
        const std::string lines = json.value("secrets", "");
        for (const std::string_view line : lines_of(lines)) {
            if (!rules.variant.flaw_in(line).empty()) throw InputError("its list of secrets has " + quote(line));
            codes.push_back(*Code::parse(line));
        }
        rules.secrets = std::make_shared<const std::vector<Code>>(std::move(codes));
    }
    for (const auto& [key, time] : {std::pair{"game_time_ms", &rules.game_time},
                                    {"exam_time_ms", &rules.exam_time},
                                    {"tape_time_ms", &rules.tape_time}}) {
        if (json.contains(key)) *time = Milliseconds(json.at(key).get<std::int64_t>());
    }
    return rules;
}

FormatOptions format_options_from(const Json& json) {
    return {.max_stalled_phases = json.at("max_stalled_phases"),
            .games_per_pairing = json.at("games_per_pairing"),
            .playoff_games = json.at("playoff_games"),
            .rounds = json.value("rounds", 0),
            .seeded = json.value("seeding", "") == "listed",
            .exam_games = json.value("exam_games", 0)};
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

Json exam_figures(const Tally& tally) {
    const auto sums = [](const Scores& scores) { return Json{scores.games, scores.sum, scores.squares, scores.cubes}; };
    return {{"scores", sums(tally.scores)},
            {"solved", sums(tally.solved)},
            {"times", {tally.timeouts, tally.microseconds, tally.slowest_microseconds}}};
}

Tally exam_figures_from(const Json& json) {
    const auto sums = [&](const char* key) {
        const auto all = json.value(key, std::array<std::int64_t, 4>{});
        return Scores{all[0], all[1], all[2], all[3]};
    };
    const auto times = json.value("times", std::array<std::int64_t, 3>{});
    return {.scores = sums("scores"),
            .solved = sums("solved"),
            .timeouts = times[0],
            .microseconds = times[1],
            .slowest_microseconds = times[2]};
}

Json json_of(const MatchResult& result) {
    Json json = {{"games", result.games}};
    for (const int player : {0, 1}) {
        const Tally& tally = result.tallies[player];
        json["tallies"].push_back({tally.won, tally.lost, tally.tied, tally.found, tally.guesses, tally.forfeited});
        json["faults"].push_back(json_of(result.faults[player]));
    }
    if (result.tallies[0].scores.games > 0) json.update(exam_figures(result.tallies[0]));
    return json;
}

MatchResult result_from(const Json& json) {
    MatchResult result{.games = json.at("games")};
    for (const int player : {0, 1}) {
        const Json& tally = json.at("tallies").at(player);
        result.tallies[player] = {tally.at(0), tally.at(1),
                                  tally.at(2), tally.at(3),
                                  tally.at(4), tally.size() > 5 ? tally.at(5).get<std::int64_t>() : forfeits_uncounted};
        result.faults[player] = fault_from(json.at("faults").at(player));
    }
    result.tallies[0] += exam_figures_from(json);
    return result;
}

Json json_of(const Ruling& ruling) {
    const auto texts = [](const std::vector<MatchId>& ids) {
        Json list = Json::array();
        for (const MatchId id : ids) list.push_back(id.text());
        return list;
    };
    Json json{{"kind", name_of(ruling.kind)},
              {"entrant", ruling.match ? Json() : Json(ruling.entrant)},
              {"match", ruling.match ? Json(ruling.match->text()) : Json()},
              {"phase", ruling.phase},
              {"joins_draw", ruling.joins_draw},
              {"reason", ruling.reason},
              {"superseded", texts(ruling.superseded)},
              {"upheld", texts(ruling.upheld)},
              {"salt", ruling.salt}};
    if (ruling.new_secrets) json["new_secrets"] = true;
    return json;
}

Ruling ruling_from(const Json& json) {
    const auto match_from = [](const std::string& text) {
        if (const std::optional<MatchId> id = MatchId::parse(text)) return *id;
        throw InputError(quote(text) + " is not a match");
    };
    Ruling ruling{.kind = parse_ruling_kind(json.at("kind").get<std::string>()),
                  .reason = json.at("reason"),
                  .phase = json.at("phase"),
                  .joins_draw = json.at("joins_draw"),
                  .new_secrets = json.value("new_secrets", false),
                  .keep_better = json.value("keep_better", false),
                  .was_late = json.value("was_late", false)};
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

Json with_anchors(Json list, const Marking& marking) {
    for (const Yardstick* yardstick : {&marking.consistent, &marking.best})
        list.push_back(Json::array({yardstick->score, yardstick->histogram.counts}));
    list.push_back(marking.in_order);
    return list;
}

void read_anchors(const Json& list, std::size_t index, Marking& marking) {
    for (Yardstick* yardstick : {&marking.consistent, &marking.best}) {
        const Json& pair = list.at(index++);
        *yardstick = {pair.at(0), {pair.at(1).get<std::vector<std::int64_t>>()}};
    }
    if (index < list.size()) marking.in_order = list.at(index);
}

Json json_of(const Setup& setup) {
    Json rulings = Json::array();
    for (const Ruling& ruling : setup.rulings) {
        rulings.push_back(json_of(ruling));
        if (ruling.keep_better) rulings.back().update({{"keep_better", true}, {"was_late", ruling.was_late}});
    }
    Json entrants = Json::array();
    for (const Entrant& entrant : setup.entrants) {
        entrants.push_back({{"name", entrant.name},
                            {"author", entrant.author ? Json(*entrant.author) : Json()},
                            {"exhibition", entrant.exhibition},
                            {"build_fault", json_of(entrant.build_fault)},
                            {"fingerprint", entrant.fingerprint}});
        if (entrant.id) entrants.back()["id"] = *entrant.id;
        if (entrant.late) entrants.back()["late"] = true;
        if (entrant.real_name) entrants.back()["real_name"] = *entrant.real_name;
        if (!entrant.shape.own.empty() || entrant.shape.is_starter)
            entrants.back()["shape"] = {entrant.shape.own, entrant.shape.is_starter};
        for (const auto& [points, reason] : entrant.adjustments)
            entrants.back()["adjustments"].push_back({points, reason});
    }
    const Marking& marking = setup.marking;
    return {{"name", setup.name},
            {"format", name_of(setup.format)},
            {"seed", setup.seed},
            {"rules", private_json_of(setup.rules, setup.options)},
            {"prizes", setup.prizes},
            {"entrants", std::move(entrants)},
            {"rulings", std::move(rulings)},
            {"pseudonyms", setup.pseudonyms},
            {"rules_version", setup.rules.version},
            {"marking", with_anchors({marking.top, marking.fault_weight, marking.scale}, marking)},
            {"starter_games", setup.starter_games}};
}

Setup setup_from(const Json& json) {
    Setup setup{
        .name = json.at("name"),
        .format = parse_format(json.at("format").get<std::string>()),
        .seed = json.at("seed"),
        .rules = rules_from(json.at("rules"), json.value("rules_version", json.value("ranked_by_total", true) ? 1 : 2)),
        .options = format_options_from(json.at("rules")),
        .prizes = json.at("prizes"),
        .pseudonyms = json.value("pseudonyms", false)};
    if (json.contains("marking")) {
        const Json& marking = json.at("marking");
        setup.marking = {marking.at(0), marking.at(1), marking.at(2)};
        read_anchors(marking, 3, setup.marking);
    }
    if (json.contains("starter_games")) json.at("starter_games").get_to(setup.starter_games);
    for (const Json& row : json.at("entrants")) {
        Entrant entrant{.name = row.at("name"),
                        .exhibition = row.at("exhibition"),
                        .build_fault = fault_from(row.at("build_fault")),
                        .fingerprint = row.at("fingerprint"),
                        .late = row.value("late", false)};
        if (row.contains("id")) entrant.id = row.at("id").get<std::string>();
        if (row.contains("real_name")) entrant.real_name = row.at("real_name").get<std::string>();
        if (row.contains("shape")) entrant.shape = {row.at("shape").at(0), row.at("shape").at(1)};
        for (const Json& one : row.value("adjustments", Json::array()))
            entrant.adjustments.push_back({one.at(0), one.at(1)});
        if (!row.at("author").is_null()) entrant.author = row.at("author").get<std::string>();
        setup.entrants.push_back(std::move(entrant));
    }
    for (const Json& ruling : json.at("rulings")) setup.rulings.push_back(ruling_from(ruling));
    return setup;
}

}  // namespace arbitro
