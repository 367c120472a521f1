#pragma once

#include <memory>

#include "referee/tournament/executor.hpp"

namespace arbitro {

/// A task of a cluster shares its machine with strangers, so it keeps to no core; and no spectator can see its moves.
enum class Role { referee, cluster_task };

/// Opens the sandbox, and plays up to `jobs` units at once, each on a thread of its own. The settings must outlive it.
std::unique_ptr<Executor> make_local_executor(const PlaySettings& settings, int jobs, const Context& context,
                                              Role role = Role::referee);

}  // namespace arbitro
