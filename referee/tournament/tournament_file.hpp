#pragma once

#include <string>
#include <vector>

#include "base/context.hpp"
#include "base/toml_table.hpp"
#include "referee/entries/entry.hpp"
#include "referee/entries/languages/recipes.hpp"
#include "referee/process/sandbox/sight.hpp"

namespace arbitro {

/// A tournament as its organiser has described it, before anything is built or stored.
struct TournamentSpec {
    /// Its entrants are filled in from `entries` when the tournament is created. An empty seed means a random one.
    Setup setup = default_setup(FormatKind::contest);
    std::vector<Entry> entries;
    std::string calendar;
    Recipes recipes{};
    /// What no bot may see, besides the output folder and the other entries.
    HiddenPaths hidden;
};

inline constexpr int max_games_per_pairing = 1'000'000'000;

inline constexpr int max_rounds = 1000;

/// Throws InputError. A `format` overrides the file's, and brings its own defaults.
TournamentSpec read_tournament_file(const Path& file, const Context& context, std::optional<FormatKind> format = {},
                                    const std::vector<Path>& more_entries = {});
/// Of the same, all but the entrants, the calendar and the task. Throws InputError.
Setup read_setup(const TomlTable& table, std::optional<FormatKind> format);

/// Adds those of a folder or an archive. Throws InputError.
void add_entries_in(const Path& given, TournamentSpec& spec, const Context& context);

/// Applies a [rules] table to a format's defaults. Throws InputError.
void read_rules(const TomlTable& table, Rules& rules, FormatOptions& options);

/// Of a [marks] table. Throws InputError.
Marking read_marking(const TomlTable& table);
/// Of the value of `seeding`. Throws InputError.
bool is_listed_seeding(const std::string& seeding);

/// Throws InputError if the text cannot be a seed.
std::string checked_seed(const std::string& seed);

/// What `secrets` names, under the [rules] of a file in `folder`. read_setup() and read_rules() leave it unread.
std::optional<Path> secrets_file_in(const TomlTable& table, const Path& folder);

}  // namespace arbitro
