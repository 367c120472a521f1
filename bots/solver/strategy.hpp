#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "bots/solver/heuristic.hpp"

namespace arbitro::solver {

/// The next guess, given the codes that fit (at least one) and a history that this same strategy played.
/// It always answers alike, and threads may share it.
using Strategy = std::function<Word(Words secrets, History history)>;

Strategy one_step_strategy(const Space& space, Measure measure);

/// A house bot's, before any relabelling: that of `consistent` for one seed, and that of `racer` in Solitaire.
/// It refers to the space. Throws InputError for an unknown name.
Strategy strategy_named(const Space& space, std::string_view name, std::uint64_t seed = 0);

}  // namespace arbitro::solver
