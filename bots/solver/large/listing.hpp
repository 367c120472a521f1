#pragma once

#include <optional>
#include <vector>

#include "bots/solver/large/evidence.hpp"

namespace arbitro::solver {

/// Every code that fits, unless they are over `most` or take more than `work` steps to find.
///
/// It finds how many of each symbol would give the clues' totals, and then the placings of those that give their
/// muertos.
std::optional<std::vector<Pegs>> list_fitting(const Evidence& evidence, std::size_t most, std::int64_t work);

}  // namespace arbitro::solver
