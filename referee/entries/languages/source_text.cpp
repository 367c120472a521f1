#include "referee/entries/languages/source_text.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "protocol/text.hpp"
#include "referee/entries/languages/table.hpp"

namespace arbitro {
namespace {

/// Python and Ruby take a file's word for its encoding, in its first two lines.
bool declares_other_encoding(std::string_view text) {
    const std::string_view two_lines = text.substr(0, text.find('\n', text.find('\n') + 1));
    const std::size_t declared = std::min(two_lines.find("coding:"), two_lines.find("coding="));
    if (declared == std::string_view::npos) return false;
    const std::string_view name = trim(two_lines.substr(declared + 7));
    return !name.starts_with("utf") && !name.starts_with("UTF");
}

}  // namespace

std::string clean_source(std::string text, const Path& file) {
    using enum SourceLanguage::Encoding;
    const SourceLanguage::Encoding wanted = extension_of(file) == "toml" ? utf8 : language_of(file).encoding;
    // No tool reads a NUL. So that is UTF-16, or else a script that carries an archive, which must stay as it is.
    const bool has_nul = text.find('\0') != std::string::npos;
    if (!has_nul && (wanted == any || (wanted == utf8_unless_declared && declares_other_encoding(text))))
        return normalised_text(std::move(text));
    std::string recoded = decoded(text);
    return has_nul && (text.starts_with("#!") || recoded.find('\0') != std::string::npos)
               ? text
               : normalised_text(std::move(recoded));
}

}  // namespace arbitro
