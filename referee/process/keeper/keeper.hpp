#pragma once

#include "referee/process/keeper/scratch.hpp"

namespace arbitro::keeper {

/// False if a person ran this program, and not the referee.
bool has_referee();
/// Runs the referee's programs until it hangs up: see channel.hpp. With a `scratch`, they are in a sandbox.
void serve(const Scratch* scratch);

}  // namespace arbitro::keeper
