#include "results/standings_json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "results/json.hpp"
#include "results/ratings.hpp"

namespace arbitro {
namespace {

template <typename Value>
Json value_or_null(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

Json standing_json(const Setup& setup, const Standing& row, std::size_t rank, const std::optional<Rating>& rating) {
    const Entrant& entrant = setup.entrants[row.entrant];
    Json fault;
    if (row.fault) {
        fault = {{"kind", name_of(row.fault->kind)},
                 {"match", row.fault_match ? Json(row.fault_match->text()) : Json()},
                 {"detail", row.fault->detail}};
    }
    Json json = {{"rank", rank},
                 {"name", entrant.name},
                 {"author", value_or_null(entrant.author)},
                 {"status", name_of(row.status)},
                 {"phase", row.phase},
                 {"won", row.tally.won},
                 {"lost", row.tally.lost},
                 {"tied", row.tally.tied},
                 {"mean_guesses", value_or_null(row.mean_guesses())},
                 {"decided_by", row.decided_by.empty() ? Json() : Json(row.decided_by)},
                 {"prize", row.prize ? Json(setup.prizes[*row.prize]) : Json()},
                 {"exhibition", entrant.exhibition},
                 {"fault", std::move(fault)},
                 {"forfeits", row.tally.forfeited}};
    if (setup.traits().has_challenger) json["points_share"] = value_or_null(row.points_share());
    if (row.half_buchholz) json["buchholz"] = *row.buchholz();
    if (setup.traits().has_examiner) {
        json["score"] = value_or_null(row.score());
        json["score_interval"] = value_or_null(row.score_interval());
    } else if (setup.traits().for_points) {
        json["points"] = *row.points();
        json["elo"] = rating ? Json(rating->elo) : Json();
        json["elo_interval"] = rating ? Json{rating->low, rating->high} : Json();
    } else {
        json["playoff_points"] = value_or_null(row.points());
    }
    return json;
}

Json names_json(const Bracket& bracket, std::span<const EntrantId> entrants) {
    Json names = Json::array();
    for (const EntrantId entrant : entrants) names.push_back(bracket.name_of(entrant));
    return names;
}

Json match_json(const Bracket& bracket, MatchId id, const Pairing& pairing, bool counts) {
    std::vector<EntrantId> advanced;
    for (const int player : {0, 1}) {
        if (pairing.advanced[player]) advanced.push_back(pairing.players[player]);
    }
    const auto& result = pairing.result;
    return {{"id", id.text()},
            {"players", names_json(bracket, pairing.players)},
            {"score", result ? Json{result->tallies[0].won, result->tallies[1].won} : Json()},
            {"ties", result ? Json(result->tallies[0].tied) : Json()},
            {"walkover", pairing.walkover},
            {"advanced", names_json(bracket, advanced)},
            {"counts", counts},
            {"forfeits", result ? Json{result->tallies[0].forfeited, result->tallies[1].forfeited} : Json()}};
}

Json trial_json(const Bracket& bracket) {
    const auto phase = std::ranges::find_if(bracket.phases(), &Phase::is_trial);
    if (phase == bracket.phases().end()) return nullptr;
    const Pairing& trial = phase->matches[0];
    if (!trial.result || trial.walkover) return nullptr;
    return {{"player", bracket.name_of(trial.players[0])}, {"fault", json_of(trial.result->faults[0])}};
}

Json ruling_json(const Bracket& bracket, std::size_t index) {
    Json json = {{"number", index + 1}};
    json.update(json_of(bracket.setup().rulings[index]));
    if (!bracket.finished()) json["salt"] = nullptr;
    return json;
}

}  // namespace

void print_standings_json(const Bracket& bracket, bool started, const std::function<void(std::string_view)>& write,
                          std::span<const Warning> warnings) {
    const Setup& setup = bracket.setup();
    const std::vector<Standing> rows = bracket.standings();
    const bool crowned = !rows.empty() && rows[0].status == EntrantStatus::champion;
    const auto field = [&](std::string_view key, const Json& value) {
        write(fmt::format("  \"{}\": {},\n", key, dump(value)));
    };
    const auto list = [&](std::string_view key, std::size_t count, const auto& item) {
        write(fmt::format("  \"{}\": [", key));
        for (std::size_t i = 0; i < count; ++i) write((i == 0 ? "\n    " : ",\n    ") + dump(item(i)));
        write(count == 0 ? "]" : "\n  ]");
    };

    write("{\n");
    field("schema_version", schema_version);
    field("rules_version", setup.rules.version);
    field("name", setup.name);
    field("format", name_of(setup.format));
    field("challenger", setup.traits().has_challenger ? Json(bracket.name_of(0)) : Json());
    field("examiner", setup.examiner() != nobody ? Json(bracket.name_of(setup.examiner())) : Json());
    std::vector<EntrantId> listed(setup.entrants.size());
    std::iota(listed.begin(), listed.end(), 0);
    field("seeding", setup.options.seeded ? names_json(bracket, listed) : Json());
    field("status", bracket.finished() ? "finished" : started ? "running" : "scheduled");
    field("rules", json_of(setup.rules, setup.options));
    field("prizes", setup.prizes);
    field("seed_commitment", sha256(setup.seed));
    field("seed", bracket.finished() ? Json(setup.seed) : Json());
    field("champion", crowned ? Json(bracket.name_of(rows[0].entrant)) : Json());

    const std::vector<std::optional<Rating>> ratings = ratings_of(bracket, rows);
    list("standings", rows.size(),
         [&](std::size_t i) { return standing_json(setup, rows[i], i + 1, ratings[rows[i].entrant]); });
    const CountingMatches counting(setup, rows);
    write(",\n  \"phases\": [");
    for (const Phase& phase : bracket.phases()) {
        if (phase.is_trial()) continue;
        write(fmt::format("{}\n    {{\"number\":{},\"playoff\":{},\"byes\":{},\"matches\":[",
                          phase.number == 1 ? "" : ",", phase.number, phase.playoff,
                          dump(names_json(bracket, phase.byes))));
        MatchId id{phase.number, 0};
        for (const Pairing& pairing : phase.matches) {
            ++id.match;
            write((id.match == 1 ? "\n      " : ",\n      ") +
                  dump(match_json(bracket, id, pairing, counting.has(phase, pairing))));
        }
        write("\n    ]}");
    }
    write("\n  ],\n");
    field("trial", trial_json(bracket));
    list("rulings", setup.rulings.size(), [&](std::size_t i) { return ruling_json(bracket, i); });
    write(",\n");
    list("warnings", warnings.size(), [&](std::size_t i) {
        const Warning& warning = warnings[i];
        return Json{
            {"kind", warning.kind}, {"entrants", names_json(bracket, warning.entrants)}, {"detail", warning.detail}};
    });
    write("\n}\n");
}

std::string standings_json(const Bracket& bracket, bool started, std::span<const Warning> warnings) {
    std::string text;
    print_standings_json(
        bracket, started, [&](std::string_view piece) { text += piece; }, warnings);
    return text;
}

}  // namespace arbitro
