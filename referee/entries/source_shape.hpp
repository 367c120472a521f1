#pragma once

#include "referee/entries/entry.hpp"

namespace arbitro {

SourceShape shape_of_text(const std::vector<std::string>& texts);
/// Of a built entry's source files.
SourceShape shape_of(const Entry& entry);

}  // namespace arbitro
