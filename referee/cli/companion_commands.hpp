#pragma once

// The commands that companions run. arbitro has their tables too, for its help.

#include "referee/cli/command.hpp"

namespace arbitro {

Command host_command();
Command invite_command();
Command final_command();
Command backup_command();
Command marks_command();
Command new_task_command();
Command serve_command();
/// arbitro's own, but for an arena.
Command standings_command();

}  // namespace arbitro
