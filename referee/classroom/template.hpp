#pragma once

#include <string>

#include "base/json.hpp"
#include "base/language.hpp"

namespace arbitro::classroom {

/// A file of templates/, filled in by Mustache. Its sections `en` and `es` are for one language. Null and an empty text
/// are false.
std::string rendered(std::string_view name, Json values, const Language& language);

}  // namespace arbitro::classroom
