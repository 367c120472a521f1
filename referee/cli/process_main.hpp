#pragma once

#include "base/context.hpp"

namespace arbitro {

/// What the main() of a program does around its work: prepares the process, and turns whatever `work` throws into a
/// message and an exit status.
int process_main(const std::function<int(const Context&)>& work);

}  // namespace arbitro
