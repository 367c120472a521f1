#include "referee/entries/languages/java_names.hpp"

#include <algorithm>
#include <cctype>
#include <utility>
#include <vector>

#include "referee/entries/languages/drivers.hpp"

namespace arbitro {
namespace {

/// Names (with their dots) and single marks, without comments and literals.
std::vector<std::string_view> java_tokens(std::string_view text) {
    const auto in_name = [](unsigned char c) {
        return std::isalnum(c) != 0 || c == '_' || c == '$' || c == '.' || c >= 0x80;
    };
    std::vector<std::string_view> tokens;
    while (!text.empty()) {
        std::size_t size = 1;
        if (text.starts_with("//")) {
            size = text.find('\n');
        } else if (text.starts_with("/*") || text.starts_with(R"(""")")) {
            const std::string_view end = text[0] == '/' ? "*/" : R"(""")";
            size = std::min(text.find(end, end.size()), text.size()) + end.size();
        } else if (text[0] == '"' || text[0] == '\'') {
            while (size < text.size() && text[size] != text[0]) size += text[size] == '\\' ? 2 : 1;
            ++size;
        } else if (std::isspace(static_cast<unsigned char>(text[0])) == 0) {
            while (in_name(text[0]) && size < text.size() && in_name(text[size])) ++size;
            tokens.push_back(text.substr(0, size));
        }
        text.remove_prefix(std::min(size, text.size()));
    }
    return tokens;
}

}  // namespace

JavaNames java_names_in(std::string_view source) {
    const std::vector<std::string_view> tokens = java_tokens(source);
    JavaNames names;
    std::string package;
    std::string_view type;
    bool is_public = false;
    bool main_is_public = false;
    bool type_is_public = false;
    int depth = 0;
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
        const std::string_view token = tokens[at];
        const std::string_view next = tokens[at + 1];
        depth += static_cast<int>(token == "{") - static_cast<int>(token == "}");
        if (depth == 1 && token == "void" && next == "main" && !main_is_public) {
            names.main_class = package + std::string(type);
            main_is_public = type_is_public;
        }
        if (depth == 1 && is_function_name(token)) names.guesser_class = package + std::string(type);
        if (depth != 0 || next.size() > 200 || next == "/") continue;
        if (token == "package") package = std::string(next) + '.';
        is_public |= token == "public";
        if (token == "class" || token == "interface" || token == "enum" || token == "record") {
            type = next;
            type_is_public = std::exchange(is_public, false);
            if (type_is_public) names.file = type;
        }
    }
    return names;
}

}  // namespace arbitro
