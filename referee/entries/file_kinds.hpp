#pragma once

#include <array>

#include "base/files.hpp"

namespace arbitro {

inline constexpr std::array tape_extensions{"sna", "szx", "tap", "tzx", "z80"};

bool is_tape(const Path& file);
/// By its first bytes, since archives and memory sticks lose or invent execute bits: a script with "#!", or ELF.
bool is_program(const Path& file);

}  // namespace arbitro
