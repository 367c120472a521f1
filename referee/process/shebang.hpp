#pragma once

#include <optional>

#include "base/files.hpp"

namespace arbitro {

/// What the "#!" line of a script asks for.
struct Shebang {
    Path program;      ///< The first word, which the kernel starts.
    Path interpreter;  ///< The same, or what `env` would start. Empty if it would find nothing.
    /// The kernel would understand it: it has no byte-order mark and no carriage return.
    bool sound = true;
};

std::optional<Shebang> shebang_of(const Path& file);

}  // namespace arbitro
