#pragma once

#include "referee/arena/store.hpp"

namespace arbitro::arena {

/// The address that people see, ending in a slash. Throws InputError.
std::string checked_url(const std::string& url);
/// The one that `host` last had.
std::string url_of(const Reading& db);

}  // namespace arbitro::arena
