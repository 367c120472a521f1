#pragma once

// Entries that are source written on the C++ SDK.

#include "referee/process/invocation.hpp"

namespace arbitro {

/// Whether a C++ file in a folder includes the SDK's header.
bool includes_sdk(const Path& folder);

/// Lets a build find the SDK that was installed with this arbitro. A C++ compiler is told to link it, too.
void provide_sdk(Invocation& build);

}  // namespace arbitro
