#pragma once

#include <functional>

#include "protocol/variant.hpp"

namespace arbitro::solver {

/// The mean guesses of the plainest correct filter, which always plays the lowest code that fits its clues. It seeks
/// 2,000 secrets, or as many as a fixed amount of work allows; 0 if that is under 20.
double mean_guesses_in_order(const Variant& variant, const std::function<Code()>& next_secret);

}  // namespace arbitro::solver
