#pragma once

// Programs as people save them, and as their tools want them.

#include <string>
#include <string_view>

#include "base/files.hpp"

namespace arbitro {

inline constexpr std::size_t max_source_bytes = 16 << 20;

/// Without a byte-order mark, with LF line ends, and in UTF-8 if its language reads nothing else.
std::string clean_source(std::string text, const Path& file);

}  // namespace arbitro
