#pragma once

#include <stop_token>

namespace arbitro {

/// What SIGINT, SIGTERM and SIGHUP request, once they are caught.
std::stop_token signal_stop();
/// From now on those signals request that stop instead of ending the process. A later one ends it.
void catch_signals();
/// The signal that was caught, or 0.
int caught_signal();

}  // namespace arbitro
