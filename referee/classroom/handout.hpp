#pragma once

#include "base/context.hpp"
#include "base/language.hpp"
#include "brackets/setup.hpp"
#include "referee/entries/languages/drivers.hpp"

namespace arbitro::classroom {

/// Writes task.toml and handout/ into a folder. Throws InputError rather than overwrite either.
void write_task(const Driver& driver, Setup exam, const Language& language, const Path& folder, const Context& context);

}  // namespace arbitro::classroom
