#include "referee/entries/source_text.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <vector>

#include "base/unicode.hpp"
#include "protocol/text.hpp"
#include "referee/process/shebang.hpp"

namespace arbitro {
namespace {

/// The text as it was, if it is not in that encoding after all.
std::string to_utf8(std::string text, const char* encoding) {
    iconv_t converter = ::iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return text;
    std::string converted(3 * text.size(), '\0');
    char* in = text.data();
    char* out = converted.data();
    std::size_t in_left = text.size();
    std::size_t out_left = converted.size();
    ::iconv(converter, &in, &in_left, &out, &out_left);
    ::iconv_close(converter);
    converted.resize(converted.size() - out_left);
    return in_left == 0 ? converted : text;
}

bool must_be_utf8(std::string_view text, std::string_view extension) {
    constexpr std::array utf8_only{"cjs", "cs", "go", "hs", "java", "js", "mjs", "rs", "toml"};
    if (extension != "py" && extension != "rb") return std::ranges::count(utf8_only, extension) > 0;
    const std::string_view two_lines = text.substr(0, text.find('\n', text.find('\n') + 1));
    const std::size_t declared = std::min(two_lines.find("coding:"), two_lines.find("coding="));
    if (declared == std::string_view::npos) return true;
    const std::string_view name = trim(two_lines.substr(declared + 7));
    return name.starts_with("utf") || name.starts_with("UTF");
}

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

bool is_tape(const Path& file) {
    constexpr std::array images{"sna", "szx", "tap", "tzx", "z80"};
    return std::ranges::count(images, extension_of(file)) > 0;
}

bool is_program(const Path& file) {
    std::string start(18, '\0');
    std::ifstream(file).read(start.data(), std::ssize(start));
    if (shebang_of(file)) return true;
    const bool linked = start[16] == 2 || start[16] == 3;  // Not an object file or a core dump.
    return start.starts_with("\177ELF") && linked && extension_of(file) != "so";
}

std::string clean_source(std::string text, std::string_view extension) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) text = to_utf8(std::move(text), "UTF-16");
    if (text.find('\0') != std::string::npos) return text;  // A script may carry an archive.
    text = normalised_text(std::move(text));
    const bool recoded = find_invalid_utf8(text) != std::string::npos && must_be_utf8(text, extension);
    return recoded ? to_utf8(std::move(text), "WINDOWS-1252") : text;
}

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
