#pragma once

#include "base/table.hpp"
#include "brackets/bracket.hpp"

namespace arbitro {

enum class CrossHeadings { ranks, names };

/// The points that each entrant took from each other, in the order of the standings. A cell is empty unless its match
/// has been played and counts. A gauntlet's one column is its first entrant. Throws InputError for a format without
/// points.
Table cross_table(const Bracket& bracket, CrossHeadings headings);

}  // namespace arbitro
