#pragma once

// arena.toml

#include "base/json.hpp"
#include "base/toml_table.hpp"
#include "brackets/match/rules.hpp"
#include "brackets/setup.hpp"
#include "referee/arena/store.hpp"
#include "referee/entries/task.hpp"
#include "referee/seats/program.hpp"

namespace arbitro::arena {

/// Seconds since 1970.
using Moment = std::int64_t;
Moment present();

struct Limits {
    std::int64_t upload_bytes = 8 << 20;
    int uploads_per_hour = 20;
    int challenges_per_hour = 20;
    /// For all of a member's uploads together, and again for the built bot.
    std::int64_t disk_bytes = 100 << 20;
    int kept_versions = 50;
    int members = 500;  ///< Beyond this many, the join code lets nobody in.
    Milliseconds build_time = std::chrono::minutes(1);
    int first_games = 100;
    int most_games = 2000;
    int challenge_games = 10;
};

struct Settings {
    static constexpr std::string_view file_name = "arena.toml";

    std::string name;
    std::string join_code;  ///< Empty for none.
    std::optional<Moment> opens;
    std::optional<Moment> closes;
    /// The house bots that have a row in the ladder, as "house:NAME".
    std::vector<std::string> house{"house:consistent", "house:deep"};
    Rules rules;  ///< Of the exam.
    /// rules_json() of those, with a hash of any list of secrets. Never shown.
    std::string scored_by;
    Marking marking;
    std::optional<TomlTable> languages;
    Task task;
    Limits limits;

    /// For games between two bots.
    Rules head_to_head() const;
};

/// The store has the name that it was founded with, and the defaults that its scores were made under. Throws
/// InputError.
Settings read_settings(const Path& folder, const Reading& db);
/// Gives an arena that is yet to be made its own copy of a task's file, harness and hand-out. One that exists must have
/// that task already. Throws InputError.
void adopt_task(const Path& file, const Path& folder);
/// The files of that hand-out, which are public.
std::vector<Path> handout_files(const Path& folder);
/// The commented file of a new arena, unless there is one.
void write_default_settings(const Path& folder);

/// All the rules that a score depends on.
Json rules_json(const Rules& rules);

}  // namespace arbitro::arena
