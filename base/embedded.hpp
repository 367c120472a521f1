#pragma once

#include <span>
#include <string_view>

namespace arbitro {

/// A file that arbitro_embed() in CMake compiled into the program.
struct EmbeddedFile {
    std::string_view name;  ///< Relative to the embedded folder.
    std::string_view bytes;
};

using EmbeddedFiles = std::span<const EmbeddedFile>;

}  // namespace arbitro
