#pragma once

#include <cstdint>

#include "bots/spectrum/operator/operator.hpp"

namespace arbitro::zx {

/// Plays the beginnings of a few games under the operator's clue_style. If the program faults, its prompt asks for the
/// counts in the other order, or few of its guesses fit the clues, plays the same games under other styles.
StyleFinding try_clue_styles(Operator& op, std::uint64_t seed);

}  // namespace arbitro::zx
