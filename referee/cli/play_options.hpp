#pragma once

// The options that every command which plays games shares.

#include "brackets/match/rules.hpp"
#include "referee/cli/command.hpp"
#include "referee/entries/build/build.hpp"

namespace arbitro {

/// --length, --digits, --repeats, --no-repeats
Options variant_options();
/// --move-time, --start-time, --memory
Options limit_options();
/// --relabel, --game-time
Options head_to_head_options();
Options exam_options();
Options sandbox_option();
Options seed_option();
Options quiet_option();
Options build_time_option();

/// Overrides the rules with whichever of the variant's and the limits' options were given.
void apply_rule_options(const Arguments& arguments, Rules& rules);
void apply_build_time(const Arguments& arguments, std::vector<Entry>& entries);
/// --sandbox and --jobs
BuildSettings build_settings(const Arguments& arguments);
/// By default, the number of cores.
int jobs_from(const Arguments& arguments);

/// Readers of values.
ValueReader jobs_value();
Path folder_value(const std::string& text);

}  // namespace arbitro
