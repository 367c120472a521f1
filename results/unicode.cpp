#include "results/unicode.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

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

std::string composed(const std::string& text) {
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> result(
        utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
    return result ? reinterpret_cast<const char*>(result.get()) : text;
}

}  // namespace arbitro
