#pragma once

#include "brackets/format.hpp"

namespace arbitro {

/// A fixed single-elimination bracket.
std::unique_ptr<Format> make_knockout(const Setup& setup);

}  // namespace arbitro
