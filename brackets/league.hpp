#pragma once

#include "brackets/format.hpp"

namespace arbitro {

/// One phase, for points: of every pair, or in a gauntlet of the pairs with the first entrant listed.
/// Throws InputError if that is more than `max_pairings`.
std::unique_ptr<Format> make_league(const Setup& setup);

}  // namespace arbitro
