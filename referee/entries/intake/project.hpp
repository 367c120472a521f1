#pragma once

// How a folder with no bot.toml is built and run, going by what is in it.

#include <optional>

#include "referee/entries/languages/recipes.hpp"

namespace arbitro {

/// What desktops, archivers and editors leave about.
bool is_litter(const Path& path);

/// The plain files that an author wrote, relative to `folder` and the shallowest first: no litter, links or libraries.
std::vector<Path> project_files(const Path& folder);

/// Whether a folder is worth copying for entry_for_project().
bool may_hold_program(const Path& folder, const Recipes& recipes);

/// Whether a folder that might hold a class holds one author's work, in several files that only one of them starts.
bool is_one_project(const Path& folder, const Recipes& recipes);

/// `folder` is a private copy, in which it may rename or remove files. Nothing if no file is a program. What it infers
/// goes into `remarks`. Throws BuildFailure if that is unclear, and InputError if this machine lacks a tool.
std::optional<Entry> entry_for_project(const Path& folder, const Recipes& recipes, std::vector<std::string>& remarks);

}  // namespace arbitro
