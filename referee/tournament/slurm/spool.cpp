#include "referee/tournament/slurm/spool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "protocol/text.hpp"
#include "results/json.hpp"

namespace arbitro::slurm {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view array_prefix = "arbitro-";
constexpr std::size_t max_spool_file = std::size_t{1} << 30;

// The script opens its own output, because Slurm would expand any % in the path. Paths reach it as arguments.
constexpr std::string_view task_script = R"(#!/bin/sh
task=${SLURM_ARRAY_TASK_ID:-0}
[ "$3" = array ] || task=0
exec "$1" worker "$2" "$task" >"$2/$task.out" 2>&1
)";

/// In order, and without the drafts of files that are still being written.
std::vector<Path> files_in(const Path& folder) {
    std::vector<Path> files = children_of(folder);
    std::erase_if(files, [](const Path& file) { return file.filename().native().starts_with('.'); });
    return files;
}

/// These files are arbitro's own, so trouble with one is never the user's slip.
template <typename Read>
auto read_spooled(const Path& file, Read read) {
    try {
        return read(parse_json(read_file(file, max_spool_file)));
    } catch (const InputError& error) {
        throw MachineError(error.what());
    } catch (const Json::exception& error) {
        throw MachineError(shown(file) + " is damaged: " + printable(error.what()));
    }
}

Json spooled_record(UnitId id, const UnitRecord& record) {
    return {{"id", {id.match.phase, id.match.match, id.first_game}},
            {"result", record.result ? json_of(*record.result) : Json()},
            {"games", json_of_bytes(record.games)},
            {"dialogues", stored_form(record.dialogues)}};
}

UnitRecord unspooled_record(const Json& json) {
    const Json& id = json.at("id");
    UnitRecord record{.id = {{id.at(0), id.at(1)}, id.at(2)},
                      .games = bytes_from(json.at("games")),
                      .dialogues = dialogues_from(json.at("dialogues").get<std::string>())};
    if (!json.at("result").is_null()) record.result = result_from(json.at("result"));
    return record;
}

Json spooled_unit(const Unit& unit) {
    const MatchPlan& plan = unit.plan;
    return {{"so_far", spooled_record(unit.id, unit.so_far)},
            {"plan", {plan.first_game, plan.last_game, plan.replay_ties, plan.extra_pairs}},
            {"trial", unit.trial},
            {"seed", json_of_bytes(unit.seed)},
            {"names", unit.names},
            {"programs", Json::array({json_of(unit.programs[0]), json_of(unit.programs[1])})}};
}

Unit unspooled_unit(const Json& json) {
    const Json& plan = json.at("plan");
    Unit unit{.plan = {plan.at(0), plan.at(1), plan.at(2), plan.at(3)},
              .trial = json.at("trial"),
              .names = json.at("names"),
              .programs = {program_from(json.at("programs").at(0)), program_from(json.at("programs").at(1))},
              .so_far = unspooled_record(json.at("so_far")),
              .seed = bytes_from(json.at("seed"))};
    unit.id = unit.so_far.id;
    return unit;
}

}  // namespace

void ArrayFolder::write(const TaskSettings& shared, const std::vector<std::vector<const Unit*>>& tasks) const {
    fs::create_directories(path_ / "inbox");
    replace_file(script(), task_script);
    for (int task = 0; task < std::ssize(tasks); ++task) {
        Json units = Json::array();
        for (const Unit* unit : tasks[task]) units.push_back(spooled_unit(*unit));
        replace_file(units_file(task), dump(units));
    }
    replace_file(path_ / "brief.json",
                 dump({{"version", ARBITRO_VERSION},
                       {"rules", private_json_of(shared.play.rules, {})},
                       {"rules_version", shared.play.rules.version},
                       {"pseudonyms", shared.play.pseudonyms},
                       {"rulings", shared.play.rulings},
                       {"sandbox", shared.play.sandbox},
                       {"hidden", json_of_bytes(std::vector(shared.play.hidden.begin(), shared.play.hidden.end()))},
                       {"needed", json_of_bytes(shared.needed)}}));
}

std::optional<TaskSettings> ArrayFolder::task_settings() const try {
    return read_spooled(path_ / "brief.json", [](const Json& json) -> std::optional<TaskSettings> {
        if (json.at("version") != ARBITRO_VERSION) return std::nullopt;
        const std::vector<Path> hidden = paths_from(json.at("hidden"));
        return TaskSettings{{rules_from(json.at("rules"), json.at("rules_version")),
                             {},
                             json.at("sandbox"),
                             {hidden.begin(), hidden.end()},
                             json.at("pseudonyms"),
                             json.at("rulings")},
                            paths_from(json.at("needed"))};
    });
} catch (const MachineError&) {
    return std::nullopt;
}

bool ArrayFolder::has_task(int task) const {
    return fs::exists(units_file(task));
}

std::vector<Unit> ArrayFolder::units(int task) const {
    return read_spooled(units_file(task), [](const Json& json) {
        std::vector<Unit> units;
        for (const Json& unit : json) units.push_back(unspooled_unit(unit));
        return units;
    });
}

std::vector<UnitId> ArrayFolder::unit_ids(int task) const try {
    std::vector<UnitId> ids;
    for (const Unit& unit : units(task)) ids.push_back(unit.id);
    return ids;
} catch (const MachineError&) {
    return {};
}

void ArrayFolder::hand_in(int task, int serial, const std::vector<UnitRecord>& records) const {
    Json json = Json::array();
    for (const UnitRecord& record : records) json.push_back(spooled_record(record.id, record));
    replace_file(path_ / "inbox" / fmt::format("{}.{:09}.json", task, serial), dump(json));
}

void ArrayFolder::sign_off(int task) const {
    replace_file(path_ / "inbox" / fmt::format("{}.last.json", task), "[]");
}

std::vector<std::pair<int, Path>> ArrayFolder::inbox() const {
    std::vector<std::pair<int, Path>> files;
    for (const Path& file : files_in(path_ / "inbox"))
        files.emplace_back(static_cast<int>(std::strtol(file.filename().c_str(), nullptr, 10)), file);
    return files;
}

std::vector<UnitRecord> ArrayFolder::records_in(const Path& file) try {
    return read_spooled(file, [](const Json& json) {
        std::vector<UnitRecord> records;
        for (const Json& record : json) records.push_back(unspooled_record(record));
        return records;
    });
} catch (const MachineError&) {
    return {};
}

void ArrayFolder::move_logs(int task, const Path& folder) const {
    for (const char* kind : {"logs", "screens"}) {
        for (const Path& file : files_in(workplace(task) / kind)) {
            fs::create_directories(folder / kind);
            fs::rename(file, folder / kind / file.filename());
        }
    }
}

std::optional<std::string> ArrayFolder::output(int task) const {
    constexpr std::size_t worth_showing = 2000;
    const Path file = path_ / (std::to_string(task) + ".out");
    if (!fs::exists(file)) return std::nullopt;
    std::string text = read_end_of(file, worth_showing);
    while (text.ends_with('\n')) text.pop_back();
    return printable_lines(text);
}

// brief.json goes first, so that whatever a failure leaves is known for rubbish.
void ArrayFolder::remove() const {
    std::error_code ignored;
    fs::remove(path_ / "brief.json", ignored);
    fs::remove_all(path_, ignored);
}

std::optional<Settings> Spool::settings() const {
    if (!in_use()) return std::nullopt;
    return read_spooled(path_ / "settings.json", [](const Json& json) {
        Settings settings{.sbatch = words_from(json.at("sbatch"))};
        if (!json.at("tasks").is_null()) settings.tasks = json.at("tasks").get<int>();
        return settings;
    });
}

void Spool::put_settings(const Settings& settings) const {
    make_folder(path_);
    fs::permissions(path_, fs::perms::owner_all);
    replace_file(
        path_ / "settings.json",
        dump({{"sbatch", json_of_bytes(settings.sbatch)}, {"tasks", settings.tasks ? Json(*settings.tasks) : Json()}}),
        Sync::always);
}

std::string Spool::cluster() const {
    if (!arrays().empty() && fs::exists(path_ / "cluster")) return read_file(path_ / "cluster", max_spool_file);
    const char* name = std::getenv("SLURM_CLUSTERS");
    return name == nullptr ? "" : name;
}

void Spool::put_cluster(const std::string& name) const {
    replace_file(path_ / "cluster", name, Sync::always);
}

void Spool::forget_settings() const {
    std::error_code ignored;
    for (const char* name : {"settings.json", "cluster"}) fs::remove(path_ / name, ignored);
    fs::remove(path_, ignored);
}

std::vector<ArrayFolder> Spool::arrays() const {
    std::vector<ArrayFolder> arrays;
    for (const Path& path : files_in(path_)) {
        const std::string name = path.filename();
        if (name.starts_with(array_prefix) && name.size() == array_prefix.size() + 16) arrays.emplace_back(path);
    }
    return arrays;
}

ArrayFolder Spool::new_array() const {
    return ArrayFolder(path_ / (std::string(array_prefix) + random_seed().substr(0, 16)));
}

}  // namespace arbitro::slurm
