#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace arbitro {

/// A file's bytes or a name's as UTF-8, with any byte-order mark kept as UTF-8's. Bytes that are no text stay as they
/// are. `prescribed` is the encoding that their format gives to whatever is not UTF-8, if it has one.
std::string decoded(std::string_view bytes, const char* prescribed = nullptr);

/// A text file as any editor saves it, without its byte-order mark or DOS's end of file, and with LF line ends.
std::string normalised_text(std::string text);

/// Without their newlines.
std::vector<std::string_view> lines_of(std::string_view lines);

/// A log or a dialogue as printable lines, each cut to a screenful, with the middle of a long one left out: a
/// compiler's first error comes first, and a crash's cause last.
std::string excerpt(std::string_view text, std::size_t lines_at_each_end = 20);

}  // namespace arbitro
