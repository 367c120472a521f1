#pragma once

#include <string>

namespace arbitro {

/// The sandbox's seccomp filter, as the BPF program that bubblewrap loads.
std::string system_call_filter();

}  // namespace arbitro
