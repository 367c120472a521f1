#include "results/audit/published.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <nlohmann/json.hpp>

#include "protocol/errors.hpp"
#include "protocol/text.hpp"
#include "results/audit/json_node.hpp"
#include "results/standings_json.hpp"

namespace arbitro {
namespace {

constexpr std::size_t max_standings_bytes = std::size_t{512} << 20;
constexpr std::int64_t max_listed_count = std::int64_t{1} << 53;

Json parse_standings(const Path& file) {
    const std::string text = read_file(file, max_standings_bytes);
    const auto damaged = [&](const std::exception& error) {
        return InputError(shown(file) + " is damaged: " + brief_reason(error.what()));
    };
    try {
        return parse_json(text);
    } catch (const Json::exception& error) {
        throw damaged(error);
    } catch (const InputError& error) {
        throw damaged(error);
    }
}

void require_known_version(const JsonNode& version, int newest) {
    const std::int64_t number = version.number(1, INT_MAX);
    if (number > newest) version.fail(fmt::format("is {}, which needs a newer arbitro than this one", number));
}

// The state machines count on these bounds, which are looser than those of a tournament file.
Rules bounded_rules(const JsonNode& rules, int version) {
    rules["length"].number(Variant::min_length, Code::max_length);
    for (const char* key : {"max_guesses", "games_per_pairing"}) rules[key].number(1, 1'000'000'000);
    for (const char* key : {"max_replays", "max_stalled_phases", "playoff_games"}) rules[key].number(0, 100'000'000);
    for (const char* key : {"move_time_ms", "start_time_ms", "memory_bytes"}) rules[key].number(1, max_listed_count);
    for (const char* key : {"give_up_after", "rounds", "exam_games", "exam_limit"}) {
        if (rules.has(key)) rules[key].number(1, 10'000);
    }
    if (rules.has("exam_time_ms")) rules["exam_time_ms"].number(1, max_listed_count / 1000);
    return rules.read([&](const Json& json) { return rules_from(json, version); });
}

EntrantId entrant_at(const JsonNode& name, const std::map<std::string, EntrantId>& ids) {
    const auto found = ids.find(name.text());
    if (found == ids.end()) name.fail("is " + quote(name.text()) + ", which has no row in the standings");
    return found->second;
}

bool comes_from_games(const Warning& warning, const Rules& rules) {
    return warning.kind == "repeated_secrets" || warning.kind == "repeated_openings" ||
           (warning.kind == "same_play" && rules.version < 3);
}

}  // namespace

Published::Published(const Path& file) : name(shown(file)), json_(std::make_unique<Json>(parse_standings(file))) {
    try {
        read();
    } catch (const InputError& error) {
        throw InputError(name + ": " + error.what());
    }
}

Published::~Published() = default;

void Published::read() {
    const JsonNode top(*json_);
    require_known_version(top["schema_version"], schema_version);
    require_known_version(top["rules_version"], newest_rules_version);
    const std::string status = top["status"].text();
    finished = status == "finished";
    if (!finished && status != "running" && status != "scheduled") top["status"].fail("is not a tournament's status");
    seed_shown = !top["seed"].is_null();
    if (seed_shown) setup.seed = top["seed"].text();
    commitment = top["seed_commitment"].text();

    setup.name = top["name"].text();
    setup.format = top["format"].read([](const Json& json) { return parse_format(json.get<std::string>()); });
    setup.rules = bounded_rules(top["rules"], static_cast<int>(top["rules_version"].number(1, INT_MAX)));
    setup.options = top["rules"].read(format_options_from);
    for (const JsonNode& prize : top["prizes"].items()) setup.prizes.push_back(prize.text());
    read_entrants();
    read_phases();
    for (const JsonNode& ruling : top["rulings"].items()) {
        ruling["phase"].number(1, INT_MAX);
        setup.rulings.push_back(ruling.read(ruling_from));
        if (!setup.rulings.back().match) entrant_at(ruling["entrant"], ids_);
    }
    for (const JsonNode& warning : top["warnings"].items()) {
        warnings_.push_back({.kind = warning["kind"].text(), .detail = warning["detail"].text()});
        for (const JsonNode& entrant : warning["entrants"].items()) {
            warnings_.back().entrants.push_back(entrant_at(entrant, ids_));
        }
    }
    if (!top["trial"].is_null()) trial = MatchResult{.faults = {top["trial"]["fault"].read(fault_from)}};
}

void Published::read_entrants() {
    const JsonNode top(*json_);
    const std::vector<JsonNode> rows = top["standings"].items();
    const bool exam = setup.traits().has_examiner;
    if (rows.size() + (exam ? 1 : 0) < 2) top["standings"].fail("has fewer than two entrants");
    for (const JsonNode& row : rows) {
        if (!ids_.emplace(row["name"].text(), nobody).second) row["name"].fail("is that of an earlier row too");
    }
    // By name, so that the order which is being checked can sway nothing; but some formats go by who is listed first.
    std::vector<JsonNode> listed_first;
    if (exam && !ids_.emplace(top["examiner"].text(), nobody).second)
        top["examiner"].fail("has a row in the standings");
    if (exam || setup.traits().has_challenger) listed_first = {top[exam ? "examiner" : "challenger"]};
    if (setup.options.seeded) listed_first = top["seeding"].items();
    for (const JsonNode& entrant : listed_first) {
        if (entrant_at(entrant, ids_) != nobody) entrant.fail("is listed twice");
        ids_[entrant.text()] = static_cast<EntrantId>(setup.entrants.size());
        setup.entrants.push_back({.name = entrant.text()});
    }
    auto next = static_cast<EntrantId>(setup.entrants.size());
    for (auto& [entrant, id] : ids_) id = id == nobody ? next++ : id;

    setup.entrants.resize(ids_.size());
    struck_off.resize(ids_.size());
    for (const JsonNode& row : rows) {
        rows_.push_back(entrant_at(row["name"], ids_));
        Entrant& entrant = setup.entrants[rows_.back()];
        entrant = {.name = row["name"].text(), .exhibition = row["exhibition"].flag()};
        if (!row["author"].is_null()) entrant.author = row["author"].text();
        const std::optional<Fault> fault = row["fault"].read(fault_from);
        if (fault && fault->kind == FaultKind::build) entrant.build_fault = fault;
        struck_off[rows_.back()] = fault || row["status"].text() == name_of(EntrantStatus::withdrawn);
    }
}

void Published::read_phases() {
    for (const JsonNode& phase : JsonNode(*json_)["phases"].items()) {
        phases.push_back({.playoff = phase["playoff"].flag()});
        for (const JsonNode& match : phase["matches"].items()) {
            const std::vector<JsonNode> players = match["players"].pair();
            ListedMatch listed{.players = {entrant_at(players[0], ids_), entrant_at(players[1], ids_)},
                               .walkover = match["walkover"].flag()};
            if (!match["score"].is_null()) {
                const std::vector<JsonNode> won = match["score"].pair();
                listed.score = {won[0].number(0, max_listed_count), won[1].number(0, max_listed_count),
                                match["ties"].number(0, max_listed_count)};
            }
            phases.back().matches.push_back(listed);
        }
    }
}

std::optional<std::string> Published::difference_from(const Bracket& bracket,
                                                      const std::vector<Warning>& repeats) const {
    std::vector<Warning> warnings;
    auto repeat = repeats.begin();
    for (const Warning& listed : warnings_) {
        if (!comes_from_games(listed, setup.rules)) {
            warnings.push_back(listed);
        } else if (repeat != repeats.end()) {
            warnings.push_back(*repeat++);
        }
    }
    warnings.insert(warnings.end(), repeat, repeats.end());

    return difference_from_json(parse_json(standings_json(bracket, true, warnings)));
}

std::optional<std::string> Published::difference_from(const std::vector<Tally>& totals) const {
    Json rows = Json::array();
    for (const EntrantId entrant : rows_) {
        const Tally& tally = totals[entrant];
        const std::optional<double> mean = Standing{.tally = tally}.mean_guesses();
        rows.push_back({{"rank", rows.size() + 1},
                        {"won", tally.won},
                        {"lost", tally.lost},
                        {"tied", tally.tied},
                        {"mean_guesses", mean ? Json(*mean) : Json()},
                        {"prize", nullptr},
                        {"forfeits", tally.forfeited}});
        if (const auto score = tally.scores.mean()) rows.back()["score"] = *score;
    }
    return difference_from_json({{"champion", nullptr}, {"standings", std::move(rows)}});
}

std::optional<std::string> Published::difference_from_json(const Json& expected) const {
    // These came together, and the first files that arbitro wrote have none of them.
    constexpr auto later_keys =
        std::to_array<std::string_view>({"examiner", "seeding", "forfeits", "counts", "points_share"});
    return JsonNode(*json_).difference_from(
        expected, std::span(later_keys).first(json_->contains("examiner") ? 0 : later_keys.size()));
}

bool Published::has_private_warnings() const {
    return !std::ranges::all_of(warnings_, [&](const Warning& one) { return comes_from_games(one, setup.rules); });
}

}  // namespace arbitro
