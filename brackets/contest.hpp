#pragma once

#include "brackets/format.hpp"

namespace arbitro {

/// The 1984 format: everyone left plays one match a phase, and whoever loses both games is out.
std::unique_ptr<Format> make_contest(const Setup& setup);

}  // namespace arbitro
