#pragma once

#include <string_view>

#include "bots/spectrum/emulator/machine.hpp"

namespace arbitro::zx {

/// "z80", "sna" and "szx".
bool is_snapshot_extension(std::string_view extension);

/// The machine that another emulator saved, with nothing where its ROM was. Throws BadTape.
Machine::State decode_snapshot(std::string_view image, std::string_view extension);

}  // namespace arbitro::zx
