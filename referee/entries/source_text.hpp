#pragma once

// Programs as people save them, and as their tools want them.

#include <string>
#include <string_view>

#include "base/files.hpp"

namespace arbitro {

inline constexpr std::size_t max_source_bytes = 16 << 20;

bool is_tape(const Path& file);
/// By its first bytes, since archives and memory sticks lose or invent execute bits: a script with "#!", or ELF.
bool is_program(const Path& file);

/// Without a byte-order mark, with LF line ends, and in UTF-8 if its language reads nothing else.
std::string clean_source(std::string text, std::string_view extension);

struct JavaNames {
    std::string file = "Bot";        ///< javac wants the file named after its public class.
    std::string main_class = "Bot";  ///< With its package.
};

JavaNames java_names_in(std::string_view source);

}  // namespace arbitro
