#pragma once

#include "referee/cli/command.hpp"
#include "referee/tournament/executor_choice.hpp"

namespace arbitro {

/// --executor, and the options that go with it.
Options executor_options();
/// Throws InputError, or MachineError if Slurm is asked for and its commands are missing.
ExecutorChoice executor_choice(const Arguments& arguments);

}  // namespace arbitro
