#pragma once

#include <string>

#include "base/files.hpp"

namespace arbitro {

/// The line of a compiler's or an interpreter's output that says what is wrong, fit for a one-line summary, with the
/// paths in it relative to `folder`. Empty if there is none.
std::string error_line(const std::string& output, const Path& folder = {});

}  // namespace arbitro
