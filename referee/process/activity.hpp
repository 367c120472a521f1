#pragma once

#include <sys/types.h>

namespace arbitro {

enum class Activity {
    computing,
    reading_input,
    asleep,  ///< Or waiting in a way that /proc does not show.
};

/// What the program under a keeper is doing at this moment.
Activity activity_under(pid_t keeper);

}  // namespace arbitro
