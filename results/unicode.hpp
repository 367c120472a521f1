#pragma once

#include <string>
#include <string_view>

namespace arbitro {

/// The columns that printable text takes on a terminal.
std::size_t display_width(std::string_view text);

/// Valid UTF-8 with its accents composed (NFC), so that names which look alike are alike.
std::string composed(const std::string& text);

}  // namespace arbitro
