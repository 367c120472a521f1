#pragma once

#include <string>
#include <vector>

namespace arbitro {

/// Turns this process into one of arbitro's own programs.
[[noreturn]] void become_companion(const std::string& name, std::vector<std::string> words);

}  // namespace arbitro
