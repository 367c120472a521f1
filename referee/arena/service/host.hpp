#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/context.hpp"

namespace arbitro::arena {

struct Hosting {
    Path folder;
    std::string host;
    int port = 0;
    int jobs = 1;
    std::optional<std::string> url;  ///< What people see, behind a proxy.
    std::optional<Path> task;
};

/// Makes the arena if there is none, and runs it until it is stopped. `on_open` is given its address.
[[noreturn]] void host(const Hosting& hosting, const std::function<void(const std::string&)>& on_open,
                       const Context& context);

}  // namespace arbitro::arena
