#pragma once

#include "referee/cli/command.hpp"
#include "referee/entries/entry.hpp"

namespace arbitro {

inline Options build_time_option() {
    return {{"build-time", "TIME", "The limit for building an entry (default 1m)"}};
}

inline void apply_build_time(const Arguments& arguments, std::vector<Entry>& entries) {
    const std::optional<Milliseconds> limit = arguments.parsed("build-time", parse_duration);
    for (Entry& entry : entries) entry.build_time = limit.value_or(entry.build_time);
}

}  // namespace arbitro
