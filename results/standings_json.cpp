#include "results/standings_json.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "results/json.hpp"

namespace arbitro {
namespace {

Json standing_json(const Setup& setup, const Standing& row, std::size_t rank) {
    const Entrant& entrant = setup.entrants[row.entrant];
    Json fault;
    if (row.fault) {
        fault = {{"kind", name_of(row.fault->kind)},
                 {"match", row.fault_match ? Json(row.fault_match->text()) : Json()},
                 {"detail", row.fault->detail}};
    }
    const std::optional<double> mean = row.mean_guesses();
    return {{"rank", rank},
            {"name", entrant.name},
            {"author", entrant.author ? Json(*entrant.author) : Json()},
            {"status", name_of(row.status)},
            {"phase", row.phase},
            {"won", row.tally.won},
            {"lost", row.tally.lost},
            {"tied", row.tally.tied},
            {"mean_guesses", mean ? Json(*mean) : Json()},
            {"decided_by", row.decided_by.empty() ? Json() : Json(row.decided_by)},
            {"prize", row.prize ? Json(setup.prizes[*row.prize]) : Json()},
            {"exhibition", entrant.exhibition},
            {"fault", std::move(fault)}};
}

Json names_json(const Bracket& bracket, std::span<const EntrantId> entrants) {
    Json names = Json::array();
    for (const EntrantId entrant : entrants) names.push_back(bracket.name_of(entrant));
    return names;
}

Json match_json(const Bracket& bracket, MatchId id, const Pairing& pairing) {
    std::vector<EntrantId> advanced;
    for (const int player : {0, 1}) {
        if (pairing.advanced[player]) advanced.push_back(pairing.players[player]);
    }
    const auto& result = pairing.result;
    return {{"id", id.text()},
            {"players", names_json(bracket, pairing.players)},
            {"score", result ? Json{result->tallies[0].won, result->tallies[1].won} : Json()},
            {"advanced", names_json(bracket, advanced)}};
}

Json trial_json(const Bracket& bracket) {
    if (bracket.phases().empty() || !bracket.phases().back().is_trial()) return nullptr;
    const Pairing& trial = bracket.phases().back().matches[0];
    if (!trial.result) return nullptr;
    return {{"player", bracket.name_of(trial.players[0])}, {"fault", json_of(trial.result->faults[0])}};
}

}  // namespace

void print_standings_json(const Bracket& bracket, bool started, const std::function<void(std::string_view)>& write) {
    const Setup& setup = bracket.setup();
    const std::vector<Standing> rows = bracket.standings();
    const bool crowned = !rows.empty() && rows[0].status == EntrantStatus::champion;
    const auto field = [&](std::string_view key, const Json& value) {
        write(fmt::format("  \"{}\": {},\n", key, dump(value)));
    };

    write("{\n");
    field("schema_version", schema_version);
    field("rules_version", rules_version);
    field("name", setup.name);
    field("format", name_of(setup.format));
    field("status", bracket.finished() ? "finished" : started ? "running" : "scheduled");
    field("rules", json_of(setup.rules));
    field("prizes", setup.prizes);
    field("seed_commitment", sha256(setup.seed));
    field("seed", bracket.finished() ? Json(setup.seed) : Json());
    field("champion", crowned ? Json(bracket.name_of(rows[0].entrant)) : Json());

    write("  \"standings\": [");
    for (std::size_t i = 0; i < rows.size(); ++i) {
        write((i == 0 ? "\n    " : ",\n    ") + dump(standing_json(setup, rows[i], i + 1)));
    }
    write("\n  ],\n  \"phases\": [");
    for (const Phase& phase : bracket.phases()) {
        if (phase.is_trial()) continue;
        write(fmt::format("{}\n    {{\"number\":{},\"byes\":{},\"matches\":[", phase.number == 1 ? "" : ",",
                          phase.number, dump(names_json(bracket, phase.byes))));
        MatchId id{phase.number, 0};
        for (const Pairing& pairing : phase.matches) {
            ++id.match;
            write((id.match == 1 ? "\n      " : ",\n      ") + dump(match_json(bracket, id, pairing)));
        }
        write("\n    ]}");
    }
    write("\n  ],\n");
    field("trial", trial_json(bracket));
    write("  \"warnings\": []\n}\n");
}

}  // namespace arbitro
