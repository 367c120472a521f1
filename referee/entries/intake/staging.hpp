#pragma once

// From the files that one student handed in to an entry, by way of a private copy with its archives unpacked.

#include <stop_token>

#include "referee/entries/intake/platforms.hpp"
#include "referee/entries/languages/recipes.hpp"

namespace arbitro {

struct Staged {
    Entry entry;                ///< With a build fault, if it cannot be made out.
    bool holds_program = true;  ///< False if there was nothing that could be one.
    std::string missing_tool;   ///< In that case: what this machine lacks for an optional language that it is in.

    /// For one who cannot be skipped. Throws InputError rather than blame them for a missing tool.
    Entry entry_of(const Student& student) &&;
};

/// `stage` is a new folder, which the entry will refer to. Throws InputError if this machine lacks a tool.
Staged stage_entry(const Student& student, const Path& stage, const Recipes& recipes, const std::stop_token& stop);

/// The entry in one file, folder or archive, which its author called `name`. Throws as stage_entry() does.
Entry entry_for_handed_in(const Path& path, const std::string& name, const Recipes& recipes);

/// Reads a submission again as the task of `recipes` asks, if there is one and it has not been.
void put_under_task(Entry& entry, const Recipes& recipes);

}  // namespace arbitro
