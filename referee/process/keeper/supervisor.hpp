#pragma once

#include "referee/process/keeper/scratch.hpp"

namespace arbitro::keeper {

/// Puts this thread, and so all its programs, under the brief's filter. A thread outside it answers the calls that the
/// filter cannot judge by their numbers alone. Throws std::system_error.
void filter_and_supervise(const Scratch& scratch);

}  // namespace arbitro::keeper
