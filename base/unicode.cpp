#include "base/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "protocol/text.hpp"

namespace arbitro {

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        utf8proc_int32_t point = 0;
        const auto size =
            utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &point);
        width += size > 0 ? utf8proc_charwidth(point) : 1;
        text.remove_prefix(size > 0 ? size : 1);
    }
    return width;
}

std::string folded(std::string_view text, std::size_t columns, std::size_t indent) {
    std::string out;
    std::size_t used = indent;
    while (!text.empty()) {
        std::string_view word = text.substr(0, text.find(' ', 1));  // With the space before it.
        text.remove_prefix(word.size());
        if (used > indent && used + display_width(word) >= columns) {
            (out += '\n').append(indent, ' ');
            used = indent;
            word.remove_prefix(1);
        }
        out += word;
        used += display_width(word);
    }
    return out;
}

std::string plain_letters(const std::string& text) {
    utf8proc_uint8_t* mapped = nullptr;
    const auto options =
        UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_STRIPMARK | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
    const utf8proc_ssize_t size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                                               &mapped, static_cast<utf8proc_option_t>(options));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
    return size < 0 ? text : std::string(mapped, mapped + size);
}

std::string composed(const std::string& text) {
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> result(
        utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
    return result ? reinterpret_cast<const char*>(result.get()) : text;
}

}  // namespace arbitro
