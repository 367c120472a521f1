#pragma once

#include <vector>

#include "bots/solver/large/evidence.hpp"

namespace arbitro::solver {

/// Adds different codes that fit to `sample`, whose own fit, until it has `wanted` or `work` steps are spent.
/// Returns the code that came nearest to fitting, of those that are no earlier guess.
///
/// Each comes from a Metropolis walk that sets out from one of the sample, and may pass through codes that do not fit.
/// The walk favours no code that fits over another, so an even sample stays even.
Pegs enlarge_sample(const Evidence& evidence, std::vector<Pegs>& sample, std::size_t wanted, std::int64_t work,
                    Random& random);

}  // namespace arbitro::solver
