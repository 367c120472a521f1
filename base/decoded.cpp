#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include "base/text.hpp"
#include "protocol/text.hpp"

namespace arbitro {

std::string decoded(std::string_view bytes, const char* prescribed) {
    // Left to itself, the detector takes a long English text with one accent for Latin-1.
    if (find_invalid_utf8(bytes) == std::string_view::npos) return std::string(bytes);
    const auto size = static_cast<std::int32_t>(bytes.size());
    UErrorCode error = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&error));
    ucsdet_setText(detector.getAlias(), bytes.data(), size, &error);
    const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &error);
    if (prescribed == nullptr && match == nullptr) return std::string(bytes);
    std::string text;
    return icu::UnicodeString(bytes.data(), size, prescribed != nullptr ? prescribed : ucsdet_getName(match, &error))
        .toUTF8String(text);
}

}  // namespace arbitro
