#pragma once

#include <functional>
#include <memory>

#include "referee/seats/launcher.hpp"

namespace arbitro {

/// Calls `task` for each index below `count`, on up to `jobs` threads that each have a launcher. The first exception
/// stops the rest, and is thrown again here.
void for_each_with_launcher(std::size_t count, int jobs, const std::shared_ptr<const Sandbox>& sandbox,
                            const std::function<void(Launcher&, std::size_t)>& task);

}  // namespace arbitro
