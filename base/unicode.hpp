#pragma once

#include <string>
#include <string_view>

namespace arbitro {

/// The columns that printable text takes on a terminal.
std::size_t display_width(std::string_view text);

/// The text, broken at spaces into lines narrower than `columns` where it can be. Every line is counted from column
/// `indent`, and those after the first are indented to it.
std::string folded(std::string_view text, std::size_t columns, std::size_t indent = 0);

/// In lower case and without accents, to sort or compare by. A hard space becomes a plain one.
std::string plain_letters(const std::string& text);

/// Valid UTF-8 with its accents composed (NFC), so that names which look alike are alike.
std::string composed(const std::string& text);

}  // namespace arbitro
