#pragma once

#include "base/files.hpp"
#include "bots/solver/tree.hpp"

namespace arbitro {

/// As results/schema/strategy.schema.json describes. Streamed, since a tree may have over a million nodes.
void write_tree(OutputFile& file, const Variant& variant, std::string_view strategy, const solver::Tree& tree);

}  // namespace arbitro
