#include "base/json.hpp"

#include <nlohmann/json.hpp>

#include "protocol/errors.hpp"

namespace arbitro {

std::string dump(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string json_string(std::string_view text) {
    return dump(Json(text));
}

Json parse_json(std::string_view text) {
    int depth = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"') in_string = !in_string;
        if (c == '\\') ++at;
        if (in_string) continue;
        if (c == ']' || c == '}') --depth;
        if ((c == '[' || c == '{') && ++depth > 64) throw InputError("the JSON is nested more than 64 deep");
    }
    return Json::parse(text);
}

// Paths and words are bytes, and JSON holds only Unicode: each byte goes as the character of its number.
Json json_of_bytes(std::string_view bytes) {
    std::string text;
    for (const unsigned char byte : bytes) {
        if (byte >= 0x80) text += static_cast<char>(0xC0U | byte >> 6U);
        text += static_cast<char>(byte < 0x80 ? byte : 0x80U | (byte & 0x3FU));
    }
    return text;
}

std::string bytes_from(const Json& json) {
    const auto& text = json.get_ref<const std::string&>();
    std::string bytes;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        bytes += static_cast<char>(byte < 0x80 ? byte : byte << 6U | (static_cast<unsigned char>(text[++at]) & 0x3FU));
    }
    return bytes;
}

Json json_of_bytes(const std::vector<std::string>& words) {
    Json json = Json::array();
    for (const std::string& word : words) json.push_back(json_of_bytes(word));
    return json;
}

Json json_of_bytes(const std::vector<Path>& paths) {
    return json_of_bytes(std::vector<std::string>(paths.begin(), paths.end()));
}

std::vector<std::string> words_from(const Json& json) {
    std::vector<std::string> words;
    for (const Json& word : json) words.push_back(bytes_from(word));
    return words;
}

std::vector<Path> paths_from(const Json& json) {
    const std::vector<std::string> words = words_from(json);
    return {words.begin(), words.end()};
}

}  // namespace arbitro
