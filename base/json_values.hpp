#pragma once

// For code that makes or reads JSON values. Others include base/json.hpp, which is far quicker to compile.

#include <nlohmann/json.hpp>
#include <optional>

#include "base/json.hpp"

namespace arbitro {

template <typename Value>
Json or_null(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

}  // namespace arbitro
