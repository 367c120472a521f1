#pragma once

#include <functional>
#include <string_view>

#include "bots/solver/space.hpp"

namespace arbitro::solver {

/// The next guess, given the codes that fit (at least one) and a history that this same strategy played.
/// It always answers alike, and threads may share it.
using Strategy = std::function<Word(Words secrets, History history)>;

/// That of the house bot `knuth`, `parts`, `entropy` or `deep`, before any relabelling. It refers to the space.
/// Throws InputError for another name.
Strategy strategy_named(const Space& space, std::string_view name);

}  // namespace arbitro::solver
