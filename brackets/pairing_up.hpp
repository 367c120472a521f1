#pragma once

#include <functional>
#include <utility>
#include <vector>

namespace arbitro {

/// Splits places 0 to count - 1, an even number, into pairs of which as many as possible are fresh.
///
/// Each place in turn takes the first later one that is free and fresh. Those left over then force exchanges, where any
/// chain of exchanges helps (Edmonds' matching algorithm); a place that had a fresh partner keeps one. The rest pair
/// off in order. Pairs, and the arguments of `is_fresh`, have the lower place first; pairs are sorted.
std::vector<std::pair<int, int>> pair_up(int count, const std::function<bool(int, int)>& is_fresh);

}  // namespace arbitro
