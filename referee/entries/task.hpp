#pragma once

#include <string>

#include "base/toml_table.hpp"

namespace arbitro {

/// What a class is asked to write: a function in a language, or whatever a teacher's harness calls.
struct Task {
    /// Where a tournament or an arena keeps its own copy of a task.
    static constexpr std::string_view folder_name = "task";

    std::string language;
    Path harness;

    bool is_set() const { return !language.empty() || !harness.empty(); }
};

/// The keys `task` and `harness` of a tournament file in `folder`. Throws InputError.
Task read_task(const TomlTable& table, const Path& folder);

/// Where the copy of a harness is, in a tournament's or an arena's folder.
Path kept_harness(const Path& folder);
void keep_harness(const Task& task, const Path& folder);

}  // namespace arbitro
