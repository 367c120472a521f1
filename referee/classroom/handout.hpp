#pragma once

#include "base/context.hpp"
#include "base/language.hpp"
#include "brackets/setup.hpp"
#include "referee/entries/languages/drivers.hpp"

namespace arbitro::classroom {

/// The file that a student starts from, for one who has no hand-out.
std::string skeleton_for(const Driver& driver, const Variant& variant);

/// Writes task.toml, handout/ and any secrets.txt into a folder. Throws InputError rather than overwrite one.
void write_task(const Driver& driver, Setup exam, const Language& language, const Path& folder, const Context& context);

}  // namespace arbitro::classroom
