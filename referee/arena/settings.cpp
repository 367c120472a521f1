#include "referee/arena/settings.hpp"

#include <nlohmann/json.hpp>

#include "base/unicode.hpp"
#include "brackets/seeds.hpp"
#include "protocol/text.hpp"
#include "referee/arena/arena.hpp"
#include "referee/entries/bot.hpp"
#include "referee/entries/intake/project.hpp"
#include "referee/entries/languages/recipes.hpp"
#include "referee/tournament/secret_list.hpp"
#include "referee/tournament/tournament_file.hpp"
#include "results/json.hpp"

namespace arbitro::arena {
namespace {

constexpr std::string_view default_settings =
    R"(# The arena reads this file when it starts. A line that starts with # shows a default or an example.

# name = "The Mastermind club"               # By default, that of the folder it was made in.
# join_code = "some words hard to guess"     # Whoever knows it can pick a name. Without one, only links let people in.
# opens = 2027-03-01T17:00:00+01:00          # Uploads are taken between these two times.
# closes = 2027-03-31T23:59:59+02:00
# house = ["consistent", "deep"]             # The house bots on the ladder.

[rules]                        # These cannot change once a member has a score.
# length = 5
# digits = "1-9"               # Or letters, as "A-L".
# repeats = false
# move_time = "30s"
# start_time = "30s"
# exam_time = "5m"             # Once a bot has used this much, and played 20 games, it plays no more.
# game_time = "20s"            # For all of a bot's moves in one game. By default there is no such limit.
# memory = "512MiB"
# exam_limit = 15              # A game that is not solved in this many guesses counts as this many.
# The key "secrets" names a private file of codes, one a line, for the exams to draw from.

[marks]                        # For "arbitro marks".
# top = 10
# fault_weight = 2

[languages]                    # Besides those that arbitro knows, by the extension of their files.
# jl = "julia {file}"
# pas = { build = "fpc -obot {file}", command = "./bot" }

[limits]
# upload = "8MiB"
# uploads_per_hour = 20        # For each member, as are the next three.
# challenges_per_hour = 20
# disk = "100MiB"              # For a member's uploads together, and again for the built bot.
# versions = 50                # Past this or the disk, the oldest versions make room.
# members = 500                # Past this, the join code lets nobody in.
# build_time = "1m"
# first_games = 100            # Before a version has its place.
# most_games = 2000            # While it is too close to a neighbour to tell. With "secrets", both are 500.
# challenge_games = 10
)";

Limits limits_from(const TomlTable& table, Limits limits) {
    table.allow_only({"upload", "uploads_per_hour", "challenges_per_hour", "disk", "versions", "members", "build_time",
                      "first_games", "most_games", "challenge_games"});
    const auto count = [&](std::string_view key, int least, int most, int& value) {
        value = static_cast<int>(table.number(key, least, most).value_or(std::max(value, least)));
    };
    limits.upload_bytes = table.parsed("upload", parse_size).value_or(limits.upload_bytes);
    limits.disk_bytes = table.parsed("disk", parse_size).value_or(limits.disk_bytes);
    limits.build_time = table.parsed("build_time", parse_duration).value_or(limits.build_time);
    count("uploads_per_hour", 1, 100'000, limits.uploads_per_hour);
    count("challenges_per_hour", 1, 100'000, limits.challenges_per_hour);
    count("versions", 2, 10'000, limits.kept_versions);
    count("members", 1, 100'000, limits.members);
    count("first_games", 2, 10'000, limits.first_games);
    count("most_games", limits.first_games, 100'000, limits.most_games);
    count("challenge_games", 1, 100, limits.challenge_games);
    return limits;
}

std::optional<Moment> moment_at(const TomlTable& table, std::string_view key) {
    const auto moment = table.moment(key);
    return moment ? std::optional(moment->time_since_epoch().count()) : std::nullopt;
}

Path task_file_in(const Path& folder) {
    return folder / Task::folder_name / "task.toml";
}

Path task_secrets_in(const Path& folder) {
    return folder / Task::folder_name / "secrets.txt";
}

/// What arena.toml says goes before it.
void apply_task(const Path& folder, Settings& settings) {
    if (std::error_code error; !std::filesystem::exists(task_file_in(folder), error)) return;
    const TomlTable table = TomlTable::read(task_file_in(folder));
    const Setup exam = read_setup(table, FormatKind::exam);
    settings.rules = exam.rules;
    settings.marking = exam.marking;
    settings.task = {table.text("task").value_or(""), table.has("harness") ? kept_harness(folder) : Path()};
    if (!settings.languages || settings.languages->keys().empty()) settings.languages = table.table("languages");
}

/// The store has a copy of a list that arena.toml names, which serves where the file is not, as after a backup.
void apply_secrets(const TomlTable& table, const Path& folder, const Reading& db, Rules& rules) {
    const std::optional<Path> file = secrets_file_in(table, folder);
    const std::optional<std::string> copy = db.note("secrets");
    std::error_code error;
    if (file && copy && !std::filesystem::exists(*file, error)) return take_secret_list(rules, *file, *copy);
    if (file || std::filesystem::exists(task_secrets_in(folder), error))
        read_secret_list(rules, file.value_or(task_secrets_in(folder)));
}

Json milliseconds_or_null(std::optional<Milliseconds> time) {
    return time ? Json(time->count()) : Json();
}

}  // namespace

Moment present() {
    return std::chrono::system_clock::now().time_since_epoch() / std::chrono::seconds(1);
}

Rules Settings::head_to_head() const {
    return {.variant = rules.variant,
            .move_time = rules.move_time,
            .start_time = rules.start_time,
            .memory_bytes = rules.memory_bytes,
            .relabel = !rules.secrets,
            .game_time = rules.game_time,
            .tape_time = rules.tape_time,
            .secrets = rules.secrets};
}

Settings read_settings(const Path& folder, const Reading& db) {
    const Json stored = parse_json(db.note("rules").value_or("{}"));
    const TomlTable table = TomlTable::read(folder / Settings::file_name);
    table.allow_only({"name", "join_code", "opens", "closes", "house", "rules", "marks", "languages", "limits"});
    Settings settings{.name = table.parsed("name", checked_name).value_or(db.note("name").value_or("arbitro")),
                      .join_code = composed(std::string(trim(table.text("join_code").value_or("")))),
                      .opens = moment_at(table, "opens"),
                      .closes = moment_at(table, "closes"),
                      .rules = default_rules(FormatKind::exam),
                      .languages = table.table("languages")};
    if (settings.opens && settings.closes && *settings.closes <= *settings.opens)
        table.fail("closes", "must be later than opens");
    if (table.has("house")) settings.house.clear();
    for (const std::string& bot : table.texts("house")) {
        settings.house.push_back(bot.starts_with("house:") ? bot : "house:" + bot);
    }
    apply_task(folder, settings);
    settings.rules.tape_time = Rules().move_time;
    if (!stored.empty() && !stored.contains("exam_time_ms"))
        settings.rules.move_time = std::chrono::seconds(5);  // The default of format 1.
    if (const auto marks = table.table("marks"); marks && !marks->keys().empty())
        settings.marking = read_marking(*marks);
    if (const auto rules = table.table("rules")) {
        rules->allow_only({"length", "digits", "repeats", "move_time", "start_time", "game_time", "memory",
                           "exam_limit", "exam_time", "secrets"});
        FormatOptions none;
        read_rules(*rules, settings.rules, none);
    }
    apply_secrets(table, folder, db, settings.rules);
    for (const std::string& bot : settings.house)
        table.about("house", [&] { require_board_for(entry_for(bot, folder).program, settings.rules.variant); });
    // A bot that learns the pattern has on the ladder as many games to learn in as in the closing exam.
    if (settings.rules.secrets) settings.limits.first_games = settings.limits.most_games = usual_exam_games;
    if (const auto limits = table.table("limits")) settings.limits = limits_from(*limits, settings.limits);
    Json scored_by = rules_json(settings.rules);
    if (settings.rules.secrets) scored_by["secret_list"] = sha256(secrets_text(settings.rules));
    settings.scored_by = dump(scored_by);
    std::vector<Entry> nobody;
    Recipes(settings.languages).grant(nobody, folder);  // It refuses what is wrong in the table.
    return settings;
}

void adopt_task(const Path& file, const Path& folder) {
    namespace fs = std::filesystem;
    const std::string text = read_file(file, TomlTable::max_file_bytes);
    const Path kept = task_file_in(folder);
    std::error_code error;
    if (fs::exists(kept, error) && read_file(kept, TomlTable::max_file_bytes) == text) return;
    if (holds_arena(folder) || fs::exists(kept.parent_path(), error))
        throw InputError(shown(folder) + " has an arena or a task already; leave out --task, or choose a new folder");
    const TomlTable table = TomlTable::read(file);
    const Path from = fs::absolute(file).parent_path();
    Rules rules = read_setup(table, FormatKind::exam).rules;
    if (const std::optional<Path> secrets = secrets_file_in(table, from)) read_secret_list(rules, *secrets);
    const Task task = read_task(table, from);
    make_folder(kept.parent_path() / "handout");
    if (rules.secrets) replace_file(task_secrets_in(folder), secrets_text(rules));
    keep_harness(task, fs::canonical(folder));
    if (fs::is_directory(from / "handout", error)) {
        for (const Path& one : project_files(from / "handout")) {
            if (!one.has_parent_path())
                replace_file(kept.parent_path() / "handout" / one,
                             read_file(from / "handout" / one, TomlTable::max_file_bytes));
        }
    }
    replace_file(kept, text);
}

std::vector<Path> handout_files(const Path& folder) {
    const Path handout = folder / Task::folder_name / "handout";
    std::error_code error;
    std::vector<Path> files =
        std::filesystem::is_directory(handout, error) ? project_files(handout) : std::vector<Path>();
    for (Path& file : files) file = handout / file;
    return files;
}

void write_default_settings(const Path& folder) {
    const Path file = folder / Settings::file_name;
    if (std::error_code error; std::filesystem::exists(file, error)) return;
    replace_file(file, default_settings);
    std::filesystem::permissions(file, std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
}

Json rules_json(const Rules& rules) {
    return {{"length", rules.variant.length()},
            {"digits", rules.variant.digits()},
            {"repeats", rules.variant.repeats()},
            {"move_time_ms", rules.move_time.count()},
            {"start_time_ms", rules.start_limit().count()},
            {"game_time_ms", milliseconds_or_null(rules.game_time)},
            {"memory_bytes", rules.memory_bytes},
            {"exam_limit", rules.exam_limit},
            {"exam_time_ms", milliseconds_or_null(rules.exam_time)},
            {"secret_list", rules.secrets ? Json(true) : Json()}};
}

}  // namespace arbitro::arena
