#pragma once

#include "referee/tournament/slurm/spool.hpp"

namespace arbitro::slurm {

/// Plays one task of an array, `jobs` units at a time, and hands in their records as files. It never opens the store.
/// If it is stopped it hands in what it can vouch for, and throws Interrupted.
void work_on(const ArrayFolder& array, int task, int jobs, const Context& context);

}  // namespace arbitro::slurm
