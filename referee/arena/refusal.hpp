#pragma once

#include <cstdint>

#include "base/language.hpp"
#include "protocol/errors.hpp"

namespace arbitro::arena {

/// A request that is not met: what is wrong and what to do, in both languages, with its HTTP status.
struct Refusal : InputError {
    template <typename... Fields>
    Refusal(int http_status, const Phrase& phrase, const Fields&... fields)
        : InputError(Language()(phrase, fields...)), status(http_status), spanish(Language("es")(phrase, fields...)) {}

    Refusal retry_in(std::int64_t seconds) && {
        retry_after = seconds;
        return std::move(*this);
    }

    int status;
    std::string spanish;
    std::int64_t retry_after = 0;
};

}  // namespace arbitro::arena
