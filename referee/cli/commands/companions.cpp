#include <array>

#include "referee/cli/companion_commands.hpp"

namespace arbitro {
namespace {

const std::array companion_registrations{Registration(host_command),    Registration(invite_command),
                                         Registration(final_command),   Registration(backup_command),
                                         Registration(marks_command),   Registration(serve_command),
                                         Registration(new_task_command)};

}  // namespace

}  // namespace arbitro
