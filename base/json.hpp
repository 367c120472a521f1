#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace arbitro {

using Json = nlohmann::ordered_json;

/// On one line. Bytes that are not UTF-8 become U+FFFD.
std::string dump(const Json& json);
/// Text as a JSON string, quotes included.
std::string json_string(std::string_view text);
/// Refuses deep nesting, on which copying a value would overflow the stack.
Json parse_json(std::string_view text);

/// Any bytes, such as a path, as a JSON string and back.
Json json_of_bytes(std::string_view bytes);
std::string bytes_from(const Json& json);
/// Lists of such strings.
Json json_of_bytes(const std::vector<std::string>& words);
Json json_of_bytes(const std::vector<Path>& paths);
std::vector<std::string> words_from(const Json& json);
std::vector<Path> paths_from(const Json& json);

}  // namespace arbitro
