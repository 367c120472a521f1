#pragma once

// How each learning platform lays out a download.

#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace arbitro {

/// What one name in a download says.
struct Label {
    Path path;
    std::string student;
    std::string id;
    std::optional<std::string> file;  ///< None for a receipt.
    bool late = false;
    std::string attempt;  ///< Later ones sort later.
    long version = 0;     ///< Of a file that was sent again.
    std::string upload;   ///< Canvas's number for it.
    std::string spelled;  ///< The file's name with its version.
    Path item;            ///< What it takes from the download's top, if that is not `path`.
};

/// By the first platform whose layout the paths have. Empty if they have none's. Throws InputError.
std::vector<Label> labels_of(const std::vector<Path>& paths);

}  // namespace arbitro
