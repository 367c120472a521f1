#pragma once

#include <string>

#include "base/toml_table.hpp"

namespace arbitro {

/// Checks a [calendar] table, and returns the text to keep as the store's note "calendar". Throws InputError.
std::string read_calendar(const TomlTable& calendar);

}  // namespace arbitro
