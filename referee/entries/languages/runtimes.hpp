#pragma once

#include "referee/process/sandbox/sandbox.hpp"

namespace arbitro {

/// With all that the table of languages says of their runtimes.
std::shared_ptr<const Sandbox> open_sandbox(SandboxMode mode, const HiddenPaths& hidden, const Context& context);

}  // namespace arbitro
