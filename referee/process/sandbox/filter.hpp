#pragma once

#include <string>

namespace arbitro {

/// The sandbox's seccomp filter, as the BPF program that its keeper loads. `landlock` is as in a keeper::Brief.
std::string system_call_filter(int landlock);

}  // namespace arbitro
