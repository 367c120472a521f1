#include "results/site/site.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "results/game_lines.hpp"
#include "results/public_files.hpp"
#include "results/site/icalendar.hpp"
#include "results/standings_json.hpp"

namespace arbitro {
namespace {

constexpr std::string_view screens_folder = "screens";
constexpr std::string_view screen_prefix = "screen-";
constexpr std::size_t max_screen_bytes = 1 << 20;

/// How the games of a phase are shared out among files. One of the two is 1.
struct GameFiles {
    int matches_per_group;
    int parts;

    explicit GameFiles(const Phase& phase) {
        const int games = phase.matches.empty() ? 1 : phase.matches[0].plan.last_game;
        matches_per_group = std::max(1, Site::games_per_file / games);
        parts = (games - 1) / Site::games_per_file + 1;
    }

    /// Games beyond the plan, which break a level match, go in the last part.
    int part_of(int game) const { return std::min((game - 1) / Site::games_per_file, parts - 1); }
};

/// The numbers of "KIND-1-2.js", if that is exactly the name.
template <std::size_t count>
std::optional<std::array<int, count>> numbers_in(std::string_view name, std::string_view kind) {
    if (!name.starts_with(kind)) return std::nullopt;
    name.remove_prefix(kind.size());
    std::array<int, count> numbers{};
    for (int& number : numbers) {
        if (!name.starts_with('-')) return std::nullopt;
        std::from_chars(name.data() + 1, name.data() + name.size(), number);
        const std::string spelled = "-" + std::to_string(number);
        if (number < 0 || !name.starts_with(spelled)) return std::nullopt;
        name.remove_prefix(spelled.size());
    }
    return name == ".js" ? std::optional(numbers) : std::nullopt;
}

std::string screen_name(MatchId id, int player) {
    return fmt::format("{}-{}.png", id.text(), player + 1);
}

void add_appointment(Json& json, const Appointment& appointment) {
    if (appointment.start) json["start"] = appointment.start->time_since_epoch().count();
    if (!appointment.place.empty()) json["place"] = appointment.place;
}

}  // namespace

Site::Site(const Ledger& ledger, const Bracket& bracket, Showing showing)
    : ledger_(ledger),
      bracket_(bracket),
      showing_(showing),
      warnings_(showing == Showing::held_back ? std::vector<Warning>() : ledger.warnings()),
      timetable_(Timetable::stored_in(ledger.store())),
      matches_of_(bracket.setup().entrants.size()),
      counting_(bracket.setup(), bracket.standings()) {
    if (showing != Showing::held_back && !bracket.finished()) begun_ = ledger.store().matches_begun();
    for (const Phase& phase : bracket.phases()) {
        if (phase.is_trial()) continue;
        MatchId id{phase.number, 0};
        for (const Pairing& pairing : phase.matches) {
            ++id.match;
            for (const EntrantId entrant : pairing.players) matches_of_[entrant].push_back(id);
        }
    }
    std::error_code error;
    for (const auto& file : std::filesystem::directory_iterator(ledger.folder() / screens_folder, error)) {
        const std::string name = file.path().filename();
        const std::optional<MatchId> id = MatchId::parse(name.substr(0, name.find('-')));
        if (!id || bracket.find(*id) == nullptr || !bracket.find(*id)->result) continue;
        if (file.is_symlink(error) || !file.is_regular_file(error) || file.file_size(error) > max_screen_bytes)
            continue;
        if (name == screen_name(*id, 0) || name == screen_name(*id, 1)) screens_.insert(name);
    }
}

std::vector<std::string> Site::downloads() const {
    std::vector<std::string> names;
    if (showing_ != Showing::held_back) {
        names = {std::string(standings_file_name), std::string(games_file_name)};
        std::error_code error;
        const auto superseded = std::filesystem::symlink_status(ledger_.folder() / superseded_file_name, error);
        if (std::filesystem::is_regular_file(superseded)) names.emplace_back(superseded_file_name);
    }
    if (timetable_) names.emplace_back(calendar_file_name);
    return names;
}

std::vector<std::string> Site::top_files() const {
    std::vector<std::string> names = downloads();
    std::erase(names, games_file_name);
    for (const EmbeddedFile& asset : site_assets()) names.emplace_back(asset.name);
    return names;
}

std::optional<std::string> Site::top_file(std::string_view name) const {
    for (const EmbeddedFile& asset : site_assets()) {
        if (asset.name == name) return std::string(asset.bytes);
    }
    if (std::ranges::count(top_files(), name) == 0) return std::nullopt;
    if (name == calendar_file_name)
        return icalendar(bracket_, *timetable_, showing_ == Showing::held_back ? Path() : ledger_.folder());
    if (name == superseded_file_name) return read_file(ledger_.folder() / name, SIZE_MAX);
    return standings_json(bracket_, ledger_.started(), warnings_);
}

void Site::each_data_file(const std::function<void(const std::string&)>& visit) {
    visit(std::string(first_data_file));
    for (std::size_t entrant = 0; entrant < matches_of_.size(); ++entrant) visit(fmt::format("entrant-{}.js", entrant));
    for (const std::string& name : screens_) visit(std::string(screen_prefix) + name);
    for (const Phase& phase : bracket_.phases()) {
        if (phase.is_trial()) continue;
        const GameFiles files(phase);
        for (int first = 0; first < std::ssize(phase.matches); first += matches_per_page) {
            visit(fmt::format("phase-{}-{}.js", phase.number, first / matches_per_page));
        }
        for (int first = 0; first < std::ssize(phase.matches); first += files.matches_per_group) {
            for (int part = 0; part < files.parts; ++part) {
                visit(fmt::format("games-{}-{}-{}.js", phase.number, first / files.matches_per_group, part));
            }
        }
    }
}

std::optional<std::string> Site::data_file(const std::string& name) {
    if (name.starts_with(screen_prefix)) return screen(name.substr(screen_prefix.size()));
    std::optional<std::string> json;
    if (name == first_data_file) {
        json = dump(tournament_data());
    } else if (const auto entrant = numbers_in<1>(name, "entrant")) {
        if ((*entrant)[0] < std::ssize(matches_of_)) json = dump(entrant_data((*entrant)[0]));
    } else if (const auto page = numbers_in<2>(name, "phase")) {
        json = phase_page((*page)[0], (*page)[1]);
    } else if (const auto games = numbers_in<3>(name, "games")) {
        json = games_data((*games)[0], (*games)[1], (*games)[2]);
    }
    if (!json) return std::nullopt;
    return fmt::format("receive(\"{}\",{});\n", name, *json);
}

std::optional<std::string> Site::next_games(GamesCursor& cursor) {
    while (cursor.ranges.empty()) {
        const Pairing* pairing = bracket_.find(cursor.match);
        if (cursor.match.phase > std::ssize(bracket_.phases()) || (pairing != nullptr && !pairing->result))
            return std::nullopt;
        if (pairing == nullptr) {
            cursor.match = {cursor.match.phase + 1, 1};
            continue;
        }
        cursor.ranges = ranges_played(cursor.match);
        std::ranges::reverse(cursor.ranges);
        ++cursor.match.match;
    }
    std::string lines =
        ledger_.finished_unit({{cursor.match.phase, cursor.match.match - 1}, cursor.ranges.back().first_game}).games;
    cursor.ranges.pop_back();
    return lines;
}

Json Site::tournament_data() const {
    const auto all_but_matches = [](int depth, Json::parse_event_t event, const Json& parsed) {
        return depth != 3 || event != Json::parse_event_t::key || parsed != "matches";
    };
    Json json = Json::parse(standings_json(bracket_, ledger_.started(), warnings_), all_but_matches);
    for (Json& phase : json.at("phases")) phase.update(phase_summary(*phase_numbered(phase.at("number"))));
    if (showing_ == Showing::held_back) {
        auto& rulings = json.at("rulings").get_ref<Json::array_t&>();
        std::erase_if(rulings, [&](const Json& ruling) { return ruling.at("phase") > bracket_.phases().size(); });
        for (Json& ruling : rulings) {
            ruling["superseded"] = ruling["upheld"] = Json::array();
            ruling["reason"] = nullptr;
        }
    }
    json["matches_per_page"] = matches_per_page;
    json["games_per_file"] = games_per_file;
    json["live"] = showing_ != Showing::published;
    json["playing"] = !bracket_.finished() && (showing_ == Showing::live || showing_ == Showing::held_back);
    json["for_points"] = bracket_.setup().traits().for_points;
    json["one_phase"] = bracket_.setup().traits().one_phase;
    json["downloads"] = downloads();

    // Sorted rows and data files meet by these numbers.
    const std::vector<Standing> rows = bracket_.standings();
    for (std::size_t i = 0; i < rows.size(); ++i) json.at("standings").at(i)["id"] = rows[i].entrant;

    json["calendar"] = nullptr;
    if (!timetable_) return json;
    add_appointment(json["next_phase"], timetable_->of_phase(static_cast<int>(bracket_.phases().size()) + 1));
    Json& coming = json["calendar"] = Json::array();
    for (const auto& [number, listed] : timetable_->phases) {
        if (number <= std::ssize(bracket_.phases()) || bracket_.finished()) continue;
        coming.push_back(Json{{"number", number}});
        add_appointment(coming.back(), timetable_->of_phase(number));
    }
    return json;
}

Json Site::phase_summary(const Phase& phase) const {
    const GameFiles files(phase);
    std::int64_t played = 0;
    std::int64_t counting_for_nobody = 0;
    std::int64_t games = 0;
    for (const Pairing& pairing : phase.matches) {
        if (!pairing.result) continue;
        ++played;
        if (is_void(phase, pairing)) ++counting_for_nobody;
        games += pairing.result->games;
    }
    Json json{{"matches", phase.matches.size()},
              {"played", played},
              {"void", counting_for_nobody},
              {"games", games},
              {"byes", phase.byes},
              {"matches_per_group", files.matches_per_group},
              {"parts", files.parts}};
    if (timetable_) add_appointment(json, timetable_->of_phase(phase.number));
    return json;
}

Json Site::match_data(MatchId id) const {
    const Pairing& pairing = *bracket_.find(id);
    Json json{{"id", id.text()}, {"players", pairing.players}};
    if (const std::optional<Appointment> own = timetable_ ? timetable_->of_match(id) : std::nullopt) {
        add_appointment(json, *own);
    }
    const std::optional<MatchResult>& result = pairing.result;
    if (!result && std::ranges::binary_search(begun_, id)) json["begun"] = true;
    if (!result) return json;
    if (is_void(*phase_numbered(id.phase), pairing)) json["counts"] = false;
    json["score"] = {result->tallies[0].won, result->tallies[1].won};
    json["games"] = result->games;
    json["ties"] = result->tallies[0].tied;
    if (result->tallies[0].forfeited > 0 || result->tallies[1].forfeited > 0)
        json["forfeits"] = {result->tallies[0].forfeited, result->tallies[1].forfeited};
    if (pairing.advanced[0] || pairing.advanced[1]) json["advanced"] = pairing.advanced;
    if (result->ended_by_fault())
        json["faults"] = Json::array({json_of(result->faults[0]), json_of(result->faults[1])});
    for (const int player : {0, 1}) {
        if (!screens_.empty() && screens_.contains(screen_name(id, player))) json["screens"].push_back(player);
    }
    return json;
}

Json Site::entrant_data(EntrantId entrant) {
    Json matches = Json::array();
    Json forfeits = Json::array();
    std::vector<std::int64_t> found_in;
    for (const MatchId id : matches_of_[entrant]) {
        matches.push_back(match_data(id));
        const Pairing& pairing = *bracket_.find(id);
        if (!pairing.result) continue;
        const int player = pairing.players[0] == entrant ? 0 : 1;
        const MatchDigest& digest = digest_of(id);
        found_in.resize(std::max(found_in.size(), digest.found_in[player].size()));
        std::ranges::transform(digest.found_in[player], found_in, found_in.begin(), std::plus());
        for (const auto& [slot, fault] : digest.forfeits[player]) {
            if (forfeits.size() == MatchDigest::max_forfeits) break;
            forfeits.push_back(json_of(fault));
            forfeits.back().update({{"match", id.text()}, {"game", slot.game}, {"replay", slot.replay}});
        }
    }
    return {{"matches", std::move(matches)}, {"found_in", found_in}, {"forfeits", std::move(forfeits)}};
}

std::optional<std::string> Site::phase_page(int number, int page) const {
    const Phase* phase = phase_numbered(number);
    const std::int64_t first = std::int64_t{page} * matches_per_page;
    if (phase == nullptr || first >= std::ssize(phase->matches)) return std::nullopt;
    Json matches = Json::array();
    for (std::int64_t i = first; i < std::min<std::int64_t>(first + matches_per_page, std::ssize(phase->matches));
         ++i) {
        matches.push_back(match_data({number, static_cast<int>(i) + 1}));
    }
    return dump(matches);
}

std::optional<std::string> Site::games_data(int number, int group, int part) {
    const Phase* phase = phase_numbered(number);
    if (phase == nullptr) return std::nullopt;
    const GameFiles files(*phase);
    const std::int64_t first = std::int64_t{group} * files.matches_per_group;
    const std::int64_t end = std::min<std::int64_t>(first + files.matches_per_group, std::ssize(phase->matches));
    if (first >= end || part >= files.parts) return std::nullopt;

    std::string games;
    for (MatchId id{number, static_cast<int>(first) + 1}; id.match <= end; ++id.match) {
        if (!bracket_.find(id)->result) continue;
        for (const MatchPlan& range : ranges_played(id)) {
            if (part < files.part_of(range.first_game) || part > files.part_of(range.last_game)) continue;
            const std::string lines = ledger_.finished_unit({id, range.first_game}).games;
            int game = range.first_game;  // A match that has several parts replays no game.
            for (const std::string_view line : lines_of(lines)) {
                if (files.part_of(game++) == part) (games += games.empty() ? "\n" : ",\n") += line;
            }
        }
    }
    return "[" + games + "]";
}

std::optional<std::string> Site::screen(const std::string& name) const {
    if (!screens_.contains(name)) return std::nullopt;
    return read_file(ledger_.folder() / screens_folder / name, max_screen_bytes);
}

bool Site::is_void(const Phase& phase, const Pairing& pairing) const {
    return bracket_.setup().voids_matches(phase.playoff) && !counting_.has(phase, pairing);
}

const Phase* Site::phase_numbered(int number) const {
    if (number < 1 || number > std::ssize(bracket_.phases())) return nullptr;
    const Phase& phase = bracket_.phases()[number - 1];
    return phase.is_trial() ? nullptr : &phase;
}

const MatchDigest& Site::digest_of(MatchId id) {
    if (const auto known = digests_.find(id); known != digests_.end()) return known->second;
    MatchDigest digest;
    ledger_.each_unit(id, [&](const UnitRecord& unit) {
        for (const GameLine& line : parse_game_lines(unit.games)) digest.add(line.game);
    });
    return digests_[id] = std::move(digest);
}

std::vector<MatchPlan> Site::ranges_played(MatchId id) {
    const Pairing& pairing = *bracket_.find(id);
    if (pairing.result->games == 0) return {};
    std::vector<MatchPlan> ranges = ranges_of(pairing.plan);
    if (ranges.size() > 1 && pairing.result->ended_by_fault()) {
        const int last_game = digest_of(id).last_game;
        std::erase_if(ranges, [&](const MatchPlan& range) { return range.first_game > last_game; });
    }
    return ranges;
}

}  // namespace arbitro
