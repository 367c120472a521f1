#pragma once

// Users' text in spreadsheets and in Markdown, where it must stay text.

#include <string>
#include <string_view>

namespace arbitro {

/// A CSV cell that no spreadsheet takes for a formula: an apostrophe goes before a leading =, +, - or @. It is quoted
/// where it has to be. Control characters become escapes, so a row is always one line.
std::string csv_text(std::string_view text);

/// On one line, with nothing that Markdown would take for markup, HTML, a link or the end of a cell.
std::string markdown_text(std::string_view text);

}  // namespace arbitro
